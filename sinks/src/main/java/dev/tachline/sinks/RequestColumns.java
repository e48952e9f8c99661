package dev.tachline.sinks;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.sql.JsonColumn;
import dev.tachline.sinks.sql.Row;
import dev.tachline.sinks.sql.RowWriter;
import java.sql.SQLException;
import java.util.Locale;

/** A request as a row of the table {@code requests}. */
public final class RequestColumns {
  /** A select list for {@link #read} that leaves the timeline empty, which is far less to fetch. */
  public static final String WITHOUT_TIMELINE =
      """
      sequence, stored_us, request_id, revision, model, tenant, node, use_case, labels, parent_id,
      trace_id, status, http_status, error_type, arrival_us, finish_us, price_time_us, incomplete,
      clock_skew, estimated, input_tokens, cached_input_tokens, cache_write_tokens, output_tokens,
      reasoning_tokens, timed_tokens, chunks, answer_index, ttft_us, e2e_us, tpot_us, ttst_us,
      max_gap_us, ttfa_us, stages_us, slo, verdict, missed, billable, price_rule,
      tier_above_input_tokens, currency, input_rate, cached_input_rate, cache_write_rate,
      output_rate, reasoning_rate, cost, timeline_state, CAST(NULL AS BYTEA) AS timeline
      """;

  private RequestColumns() {}

  static void write(RowWriter row, StoredRequest stored) throws SQLException {
    RequestRecord request = stored.request();
    row.int64(stored.sequence()).int64(stored.storedMicros());
    Identity identity = request.identity();
    row.text(request.requestId()).int32(request.revision());
    row.text(identity.model()).text(identity.tenant()).text(identity.node());
    row.text(identity.useCase()).text(JsonColumn.TEXTS.write(identity.labels()));
    row.text(identity.parentId()).text(identity.traceId());
    row.text(request.status().key()).int32(request.httpStatus()).text(request.errorType());
    row.int64(request.arrivalMicros()).int64(request.finishMicros());
    row.int64(request.priceTimeMicros());
    Flags flags = request.flags();
    row.bool(flags.incomplete()).bool(flags.clockSkew()).bool(flags.estimated());
    BillingColumns.writeTokens(row, request.tokens());
    row.int64(request.timedTokens()).int32(request.chunks()).int32(request.answerIndex());
    Latency latency = request.latency();
    row.int64(latency.ttftMicros()).int64(latency.e2eMicros()).float64(latency.tpotMicros());
    row.int64(latency.ttstMicros()).int64(latency.maxGapMicros()).int64(latency.ttfaMicros());
    row.text(JsonColumn.NUMBERS.write(request.stagesMicros()));
    Judgement judgement = request.judgement();
    row.text(judgement.slo()).text(judgement.verdict().name().toLowerCase(Locale.ROOT));
    row.text(JsonColumn.NAMES.write(judgement.missed()));
    BillingColumns.writeCharge(row, request.charge(), request.tokens());
    row.text(stored.timelineState().key()).bytes(TimelineColumn.write(request.timeline()));
  }

  public static StoredRequest read(Row row) throws SQLException {
    return new StoredRequest(
        row.int64("sequence"),
        row.int64("stored_us"),
        request(row),
        TimelineState.valueOf(row.text("timeline_state").toUpperCase(Locale.ROOT)));
  }

  private static RequestRecord request(Row row) throws SQLException {
    return new RequestRecord(
        row.text("request_id"),
        row.int32("revision"),
        new Identity(
            row.text("model"),
            row.text("tenant"),
            row.optionalText("node"),
            row.optionalText("use_case"),
            JsonColumn.TEXTS.read(row, "labels"),
            row.optionalText("parent_id"),
            row.optionalText("trace_id")),
        Status.fromKey(row.text("status")).orElseThrow(),
        row.optionalInt32("http_status"),
        row.optionalText("error_type"),
        row.optionalInt64("arrival_us"),
        row.int64("finish_us"),
        row.int64("price_time_us"),
        new Flags(row.bool("incomplete"), row.bool("clock_skew"), row.bool("estimated")),
        BillingColumns.readTokens(row),
        row.optionalInt64("timed_tokens"),
        row.optionalInt32("chunks"),
        row.optionalInt32("answer_index"),
        new Latency(
            row.optionalInt64("ttft_us"),
            row.optionalInt64("e2e_us"),
            row.optionalFloat64("tpot_us"),
            row.optionalInt64("ttst_us"),
            row.optionalInt64("max_gap_us"),
            row.optionalInt64("ttfa_us")),
        JsonColumn.NUMBERS.read(row, "stages_us"),
        TimelineColumn.read(row.bytes("timeline")),
        new Judgement(
            row.text("slo"),
            Verdict.valueOf(row.text("verdict").toUpperCase(Locale.ROOT)),
            JsonColumn.NAMES.read(row, "missed")),
        BillingColumns.readCharge(row));
  }
}
