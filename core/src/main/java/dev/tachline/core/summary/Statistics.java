package dev.tachline.core.summary;

import dev.tachline.core.sketch.Distribution;

/** A distribution's figures in milliseconds, rounded to the nanosecond. */
public record Statistics(
    long count,
    double mean,
    double min,
    double max,
    double p50,
    double p90,
    double p95,
    double p99,
    double p999) {

  /** The figures of a distribution that has samples. */
  public static Statistics of(Distribution samples) {
    double[] quantiles = samples.quantilesMicros(0.5, 0.9, 0.95, 0.99, 0.999);
    return new Statistics(
        samples.count(),
        millis(samples.meanMicros()),
        millis(samples.minMicros()),
        millis(samples.maxMicros()),
        millis(quantiles[0]),
        millis(quantiles[1]),
        millis(quantiles[2]),
        millis(quantiles[3]),
        millis(quantiles[4]));
  }

  private static double millis(double micros) {
    return Math.rint(micros * 1000) / 1e6;
  }
}
