package dev.tachline.app.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.event.Tally;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Report;
import dev.tachline.core.summary.Statistics;
import dev.tachline.core.summary.Summary;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The summary as JSON, the same from {@code analyze} and from the API. */
public final class ReportJson {
  private static final List<Count> STATUSES =
      List.of(Count.OK, Count.ERROR, Count.CANCELLED, Count.THROTTLED, Count.INVALID, Count.LOST);
  private static final List<Count> FLAGS =
      List.of(Count.INCOMPLETE, Count.CLOCK_SKEW, Count.ESTIMATED);

  private ReportJson() {}

  /** An object that holds {@code groups}. Amounts are in {@code currency}. */
  public static ObjectNode of(Report report, String currency) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode groups = json.putArray("groups");
    for (Report.Group group : report.groups()) {
      ObjectNode node = groups.addObject();
      group.key().forEach(node.putObject("key")::put);
      putFigures(node, group.summary(), (double) group.spanMicros() / 1e6, currency);
    }
    return json;
  }

  /** Adds all that a group has but its key. Rates are taken over {@code seconds}. */
  static void putFigures(ObjectNode node, Summary summary, double seconds, String currency) {
    putCounts(node.putObject("requests").put("total", summary.requests()), summary, STATUSES);
    putCounts(node.putObject("flags"), summary, FLAGS);
    putTokens(node.putObject("tokens"), summary);
    ObjectNode latency = node.putObject("latency_ms");
    summary.latency().forEach((metric, samples) -> putStatistics(latency, metric.key(), samples));
    ObjectNode stages = node.putObject("stages_ms");
    summary.stages().forEach((stage, samples) -> putStatistics(stages, stage, samples));
    putGoodput(node.putObject("goodput"), summary);
    putCost(node.putObject("cost"), summary, currency);
    putThroughput(node.putObject("throughput"), summary, seconds);
    node.put(
        "cache_hit_share",
        ratio(summary, Count.CACHED_INPUT_TOKENS, (double) summary.count(Count.INPUT_TOKENS)));
    putTtftShares(node.putObject("ttft_share"), summary);
  }

  /** The value of {@code events}. */
  public static ObjectNode of(Tally tally) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("read", tally.read())
        .put("accepted", tally.accepted())
        .put("duplicate", tally.duplicate())
        .put("rejected", tally.rejected());
  }

  private static void putCounts(ObjectNode node, Summary summary, List<Count> counters) {
    counters.forEach(counter -> node.put(counter.key(), summary.count(counter)));
  }

  private static void putTokens(ObjectNode node, Summary summary) {
    node.put("input", summary.count(Count.INPUT_TOKENS))
        .put("cached_input", summary.count(Count.CACHED_INPUT_TOKENS))
        .put("cache_write", summary.count(Count.CACHE_WRITE_TOKENS))
        .put("output", summary.count(Count.OUTPUT_TOKENS))
        .put("reasoning", summary.count(Count.REASONING_TOKENS));
  }

  private static void putStatistics(ObjectNode parent, String name, Distribution samples) {
    if (samples.count() == 0) {
      return;
    }
    Statistics figures = Statistics.of(samples);
    parent
        .putObject(name)
        .put("count", figures.count())
        .put("mean", figures.mean())
        .put("min", figures.min())
        .put("max", figures.max())
        .put("p50", figures.p50())
        .put("p90", figures.p90())
        .put("p95", figures.p95())
        .put("p99", figures.p99())
        .put("p999", figures.p999());
  }

  private static void putGoodput(ObjectNode node, Summary summary) {
    putCounts(node, summary, List.of(Count.ELIGIBLE, Count.GOOD, Count.UNMEASURED));
    node.put("ratio", ratio(summary, Count.GOOD, (double) summary.count(Count.ELIGIBLE)));
    ObjectNode missed = node.putObject("missed");
    for (var target : summary.missed().entrySet()) {
      if (target.getValue() != 0) {
        missed.put(target.getKey(), target.getValue());
      }
    }
  }

  private static void putCost(ObjectNode node, Summary summary, String currency) {
    node.put("currency", currency)
        .put("amount", plain(summary.costs().getOrDefault(currency, BigDecimal.ZERO)))
        .put("unpriced_requests", summary.count(Count.UNPRICED_REQUESTS));
    for (var cost : summary.costs().entrySet()) {
      if (!cost.getKey().equals(currency) && cost.getValue().signum() != 0) {
        node.withObjectProperty("other_currencies").put(cost.getKey(), plain(cost.getValue()));
      }
    }
  }

  private static void putThroughput(ObjectNode node, Summary summary, double seconds) {
    node.put("seconds", seconds)
        .put("requests_per_s", ratio(summary.requests(), seconds))
        .put("output_tokens_per_s", ratio(summary, Count.OUTPUT_TOKENS, seconds))
        .put("good_requests_per_s", ratio(summary, Count.GOOD, seconds));
  }

  private static void putTtftShares(ObjectNode node, Summary summary) {
    double samples =
        (double)
            (summary.count(Count.TTFT_UNDER_200MS)
                + summary.count(Count.TTFT_200_TO_500MS)
                + summary.count(Count.TTFT_500_TO_1000MS)
                + summary.count(Count.TTFT_OVER_1S));
    node.put("under_200ms", ratio(summary, Count.TTFT_UNDER_200MS, samples))
        .put("200_to_500ms", ratio(summary, Count.TTFT_200_TO_500MS, samples))
        .put("500_to_1000ms", ratio(summary, Count.TTFT_500_TO_1000MS, samples))
        .put("over_1s", ratio(summary, Count.TTFT_OVER_1S, samples));
  }

  private static @Nullable Double ratio(Summary summary, Count part, double whole) {
    return ratio(summary.count(part), whole);
  }

  private static @Nullable Double ratio(long part, double whole) {
    return whole == 0 ? null : (double) part / whole;
  }

  static String plain(BigDecimal amount) {
    return amount.stripTrailingZeros().toPlainString();
  }
}
