package dev.tachline.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds a summary's latency statistics against every sample. */
final class Latencies {
  private static final List<String> METRICS =
      List.of("ttft", "e2e", "tpot", "itl", "ttst", "max_gap", "failed_e2e");
  private static final Map<String, Double> QUANTILES =
      new TreeMap<>(Map.of("p50", 0.5, "p90", 0.9, "p95", 0.95, "p99", 0.99, "p999", 0.999));
  private static final double BOUND = 0.003;

  /** The API prints milliseconds to a few decimals. */
  private static final double PRINTING_MICROS = 0.001;

  private final List<String> differences = new ArrayList<>();
  private double worstError;

  void check(String where, List<Generation> requests, JsonNode latencyMillis) {
    var samples = requests.stream().map(Oracle::samples).toList();
    for (String metric : METRICS) {
      double[] sorted =
          samples.stream()
              .flatMap(each -> each.getOrDefault(metric, List.of()).stream())
              .mapToDouble(Number::doubleValue)
              .sorted()
              .toArray();
      check(where + ": " + metric, sorted, latencyMillis.path(metric));
    }
  }

  List<String> differences() {
    return differences;
  }

  /** The largest relative error of any percentile so far. */
  double worstError() {
    return worstError;
  }

  private void check(String where, double[] sorted, JsonNode found) {
    long count = found.path("count").asLong();
    if (count != sorted.length) {
      differences.add(where + " has " + count + " samples and should have " + sorted.length);
    } else if (count > 0) {
      near(where, found, "min", sorted[0], PRINTING_MICROS);
      near(where, found, "max", sorted[sorted.length - 1], PRINTING_MICROS);
      near(where, found, "mean", Arrays.stream(sorted).sum() / count, PRINTING_MICROS);
      QUANTILES.forEach(
          (name, quantile) -> {
            double exact = percentile(sorted, quantile);
            double error = near(where, found, name, exact, BOUND * exact + 1);
            worstError = Math.max(worstError, error / exact);
          });
    }
  }

  private double near(String where, JsonNode found, String name, double exact, double tolerance) {
    double micros = found.path(name).asDouble() * 1000;
    double error = Math.abs(micros - exact);
    if (error > tolerance) {
      differences.add(where + " " + name + " is " + micros + " us and should be " + exact);
    }
    return error;
  }

  private static double percentile(double[] sorted, double quantile) {
    double rank = quantile * (sorted.length - 1);
    double below = sorted[(int) Math.floor(rank)];
    return below + (sorted[(int) Math.ceil(rank)] - below) * (rank - Math.floor(rank));
  }
}
