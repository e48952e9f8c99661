package dev.tachline.app.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.request.Rates;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The exact summary of known requests under {@link #POLICY}, worked out by sorting. It sees no
 * events and uses none of the code under test.
 */
public final class Oracle {
  /** The default SLO, and one price for the first model: 1.40, 0.26 if cached, and 4.40 out. */
  public static final Policy POLICY =
      new Policy(
          List.of(),
          List.of(),
          new PriceList(
              "USD",
              Set.of(Status.OK, Status.CANCELLED),
              List.of(
                  new PriceRule(
                      "first",
                      new Match("model-0", null, null, Map.of()),
                      null,
                      Rates.withFallbacks(
                          new BigDecimal("1.40"),
                          new BigDecimal("0.26"),
                          null,
                          new BigDecimal("4.40"),
                          null),
                      List.of()))),
          Timeouts.DEFAULT,
          Duration.ofSeconds(10));

  private final ObjectNode group = JsonNodeFactory.instance.objectNode();
  private final Map<String, List<Double>> samples = new TreeMap<>();
  private long costInCentsPerMillion;

  private Oracle() {}

  /** The summary with one group for each value of {@code dimension}: tenant or node. */
  public static JsonNode summary(List<Truth> requests, String dimension) {
    Map<String, Oracle> groups = new TreeMap<>();
    for (Truth request : requests) {
      groups
          .computeIfAbsent(
              dimension.equals("node") ? request.node() : request.tenant(), key -> new Oracle())
          .add(request);
    }
    ObjectNode summary = JsonNodeFactory.instance.objectNode();
    groups.forEach((key, oracle) -> summary.withArray("groups").add(oracle.finish(dimension, key)));
    return summary;
  }

  private void add(Truth request) {
    Status status = request.status();
    boolean lost = status == Status.LOST;
    count("/requests", "total", 1);
    count("/requests", status.name().toLowerCase(Locale.ROOT), 1);
    count("/flags", "incomplete", request.hole() >= 0 ? 1 : 0);
    count("/flags", "estimated", lost ? 1 : 0);
    count("/flags", "clock_skew", 0);
    count("/tokens", "input", request.input());
    count("/tokens", "cached_input", lost ? 0 : request.cached());
    count("/tokens", "output", request.output());
    boolean billed = status == Status.OK || status == Status.CANCELLED;
    if (billed && request.model().equals("model-0")) {
      costInCentsPerMillion +=
          140 * (request.input() - request.cached())
              + 26 * request.cached()
              + 440 * request.output();
    }
    count("/cost", "unpriced_requests", billed && !request.model().equals("model-0") ? 1 : 0);
    measure(request);
  }

  private void measure(Truth request) {
    long[] times = request.chunkMicros();
    List<Double> gaps = new ArrayList<>();
    for (int i = 1; i < times.length; i++) {
      if (i != request.hole() && i - 1 != request.hole()) {
        gaps.add((double) (times[i] - times[i - 1]));
      }
    }
    double e2e = (double) (request.finishMicros() - request.arrivalMicros());
    Double ttft =
        times.length == 0 || request.hole() == 0
            ? null
            : (double) (times[0] - request.arrivalMicros());
    Double tpot =
        ttft == null || request.output() < 2
            ? null
            : (e2e - ttft) / (double) (request.output() - 1);
    Double maxGap = gaps.stream().max(Double::compare).orElse(null);
    switch (request.status()) {
      case OK -> {
        gaps.forEach(gap -> sample("itl", gap));
        sample("ttft", ttft);
        sample("e2e", e2e);
        sample("tpot", tpot);
        sample("max_gap", maxGap);
        sample(
            "ttst",
            times.length < 2 || request.hole() == 0 || request.hole() == 1 ? null : gaps.get(0));
        sample("queue", (double) request.queueMicros());
        int misses = miss("ttft", ttft, 1e6) + miss("tpot", tpot, 1e5) + miss("itl", maxGap, 5e5);
        boolean measured = ttft != null || maxGap != null;
        count("/goodput", measured ? "eligible" : "unmeasured", 1);
        count("/goodput", "good", measured && misses == 0 ? 1 : 0);
      }
      case CANCELLED -> {
        sample("failed_e2e", e2e);
        if (times.length > 0 && request.hole() != times.length - 1) {
          gaps.add((double) (request.finishMicros() - times[times.length - 1]));
        }
        int misses =
            miss("ttft", times.length == 0 ? Double.valueOf(e2e) : ttft, 1e6)
                + miss("itl", gaps.stream().max(Double::compare).orElse(null), 5e5);
        count("/goodput", "eligible", Math.min(1, misses));
      }
      case ERROR, LOST -> {
        sample("failed_e2e", request.status() == Status.ERROR ? e2e : null);
        count("/goodput", "eligible", 1);
      }
      case THROTTLED, INVALID -> count("/goodput", "eligible", 0);
    }
  }

  private int miss(String target, Double micros, double ceiling) {
    if (micros == null || micros <= ceiling) {
      return 0;
    }
    count("/goodput/missed", target, 1);
    return 1;
  }

  private void sample(String metric, Double micros) {
    if (micros != null) {
      samples.computeIfAbsent(metric, key -> new ArrayList<>()).add(micros / 1000);
    }
  }

  private void count(String section, String name, long more) {
    ObjectNode counts = group.withObject(section);
    counts.put(name, counts.path(name).asLong() + more);
  }

  private ObjectNode finish(String dimension, String key) {
    group.putObject("key").put(dimension, key);
    group.withObject("/goodput/missed");
    group.withObject("/latency_ms");
    group
        .withObject("/cost")
        .put(
            "amount",
            BigDecimal.valueOf(costInCentsPerMillion, 8).stripTrailingZeros().toPlainString());
    samples.forEach(
        (metric, values) -> {
          double[] sorted = values.stream().mapToDouble(value -> value).sorted().toArray();
          ObjectNode figures =
              group.withObject((metric.equals("queue") ? "/stages_ms/" : "/latency_ms/") + metric);
          figures
              .put("count", sorted.length)
              .put("mean", Arrays.stream(sorted).sum() / sorted.length);
          figures.put("min", sorted[0]).put("max", sorted[sorted.length - 1]);
          Map.of("p50", 0.5, "p90", 0.9, "p95", 0.95, "p99", 0.99, "p999", 0.999)
              .forEach((name, level) -> figures.put(name, percentile(sorted, level)));
        });
    return group;
  }

  private static double percentile(double[] sorted, double level) {
    double rank = level * (sorted.length - 1);
    double low = sorted[(int) rank];
    return low + (sorted[(int) Math.ceil(rank)] - low) * (rank % 1);
  }
}
