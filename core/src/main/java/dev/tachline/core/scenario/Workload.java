package dev.tachline.core.scenario;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one tenant asks of one model.
 *
 * @param stages mean time in each step before the engine, such as {@code retrieval}
 */
public record Workload(
    String tenant,
    String model,
    @Nullable String useCase,
    double ratePerSecond,
    Arrivals arrivals,
    Lengths lengths,
    Map<String, Duration> stages,
    Endings endings) {

  public Workload {
    stages = Collections.unmodifiableMap(new TreeMap<>(stages));
  }

  /** How requests are spread over time. */
  public enum Arrivals {
    POISSON,
    /** Calm spells and bursts of random length, with the same mean rate. */
    BURSTY
  }

  /**
   * The sizes of requests, which are log-normal.
   *
   * @param inputTokens the mean prompt, its prefix included
   * @param spread the standard deviation of a length's logarithm
   * @param prefixTokens how much of each prompt is a shared prefix, which a node may have cached
   * @param prefixes how many different prefixes there are
   */
  public record Lengths(
      int inputTokens, int outputTokens, double spread, int prefixTokens, int prefixes) {
    public static final Lengths DEFAULT = new Lengths(800, 150, 0.5, 0, 4);
  }

  /**
   * How requests end early when nothing is wrong.
   *
   * @param patience the silence after which a caller leaves
   */
  public record Endings(double errorShare, double cancelShare, Duration patience) {
    public static final Endings DEFAULT = new Endings(0.001, 0.01, Duration.ofMinutes(5));
  }

  /** Poisson arrivals, no stages and the default endings. */
  static Workload of(String tenant, String model, double ratePerSecond, Lengths lengths) {
    return new Workload(
        tenant, model, null, ratePerSecond, Arrivals.POISSON, lengths, Map.of(), Endings.DEFAULT);
  }

  Workload withArrivals(double otherRatePerSecond, Arrivals other) {
    return new Workload(
        tenant, model, useCase, otherRatePerSecond, other, lengths, stages, endings);
  }
}
