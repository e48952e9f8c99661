package dev.tachline.app.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Reply;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.query.Slowness;
import java.util.Locale;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A stored request as JSON, under the names that events and summaries use. */
final class RequestJson {
  private RequestJson() {}

  /** All but the timeline. */
  static ObjectNode brief(StoredRequest stored) {
    RequestRecord request = stored.request();
    ObjectNode json = Reply.object().put("request_id", request.requestId());
    putIdentity(json, request.identity());
    json.put("status", request.status().key())
        .put("http_status", request.httpStatus())
        .put("error_type", request.errorType())
        .put("arrival", time(request.arrivalMicros()))
        .put("finish", time(request.finishMicros()))
        .put("revision", request.revision())
        .put("chunks", request.chunks())
        .put("answer_index", request.answerIndex());
    json.putObject("flags")
        .put("incomplete", request.flags().incomplete())
        .put("clock_skew", request.flags().clockSkew())
        .put("estimated", request.flags().estimated());
    putTokens(json.putObject("tokens"), request.tokens()).put("timed", request.timedTokens());
    putDurations(json, request);
    ObjectNode slo = json.putObject("slo").put("name", request.judgement().slo());
    slo.put("verdict", request.judgement().verdict().name().toLowerCase(Locale.ROOT));
    request.judgement().missed().forEach(slo.putArray("missed")::add);
    putCost(json.putObject("cost"), request);
    return json.put("timeline_state", stored.timelineState().key());
  }

  static ObjectNode whole(StoredRequest stored, Policy policy) {
    RequestRecord request = stored.request();
    ObjectNode json = brief(stored).put("stored", time(stored.storedMicros()));
    Slo slo = policy.sloFor(request.identity());
    if (slo.name().equals(request.judgement().slo())) {
      ObjectNode targets = json.withObjectProperty("slo").putObject("targets_ms");
      slo.targets().forEach((target, ceiling) -> targets.put(target, millis(Micros.of(ceiling))));
    }
    ArrayNode timeline = json.putArray("timeline");
    request.timeline().forEach(run -> putRun(timeline.addObject(), run, request.arrivalMicros()));
    return json;
  }

  private static void putIdentity(ObjectNode json, Identity identity) {
    json.put("parent_id", identity.parentId())
        .put("trace_id", identity.traceId())
        .put("model", identity.model())
        .put("tenant", identity.tenant())
        .put("use_case", identity.useCase())
        .put("node", identity.node());
    new TreeMap<>(identity.labels()).forEach(json.putObject("labels")::put);
  }

  private static ObjectNode putTokens(ObjectNode node, TokenCounts tokens) {
    return node.put("input", tokens.input())
        .put("cached_input", tokens.cachedInput())
        .put("cache_write", tokens.cacheWrite())
        .put("output", tokens.output())
        .put("reasoning", tokens.reasoning());
  }

  private static void putDurations(ObjectNode json, RequestRecord request) {
    ObjectNode latency = json.putObject("latency_ms");
    for (Slowness figure : Slowness.values()) {
      Number micros = figure.microsOf(request.latency());
      if (micros != null) {
        latency.put(figure.key(), millis(micros));
      }
    }
    ObjectNode stages = json.putObject("stages_ms");
    new TreeMap<>(request.stagesMicros())
        .forEach((name, micros) -> stages.put(name, millis(micros)));
  }

  private static void putCost(ObjectNode node, RequestRecord request) {
    node.put("billable", request.charge().billable());
    Price price = request.charge().price();
    if (price == null) {
      node.putNull("currency").putNull("amount");
      return;
    }
    Rates rates = price.perMillion();
    node.put("currency", price.currency())
        .put("amount", ReportJson.plain(rates.costOf(request.tokens())))
        .put("rule", price.rule())
        .put("tier_above_input_tokens", price.tierAboveInputTokens())
        .putObject("per_million")
        .put("input", ReportJson.plain(rates.input()))
        .put("cached_input", ReportJson.plain(rates.cachedInput()))
        .put("cache_write", ReportJson.plain(rates.cacheWrite()))
        .put("output", ReportJson.plain(rates.output()))
        .put("reasoning", ReportJson.plain(rates.reasoning()));
  }

  /** The arrays stay primitive, since an answer may have millions of chunks. */
  private static void putRun(ObjectNode node, ChunkRun run, @Nullable Long arrivalMicros) {
    Long micros = run.timeMicros();
    node.put("index", run.index())
        .put("time", time(micros))
        .put("offset_us", micros == null || arrivalMicros == null ? null : micros - arrivalMicros)
        .putPOJO("gaps_us", run.gapsMicros());
    if (run.counts() != null) {
      node.putPOJO("counts", run.counts());
    }
  }

  private static double millis(Number micros) {
    return micros.doubleValue() / 1e3;
  }

  private static @Nullable String time(@Nullable Long micros) {
    return micros == null ? null : Micros.toInstant(micros).toString();
  }
}
