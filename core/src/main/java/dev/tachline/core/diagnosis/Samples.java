package dev.tachline.core.diagnosis;

import java.util.Arrays;

/** Plain statistics of arrays. With too few values, each is NaN. */
final class Samples {
  private Samples() {}

  static double mean(double[] values) {
    return mean(values, 0, values.length);
  }

  static double mean(double[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[i];
    }
    return sum / (to - from);
  }

  static double variance(double[] values) {
    return autocovariance(values, 0) * values.length / (values.length - 1);
  }

  /** How much a value has in common with the one {@code lag} places on. */
  static double autocovariance(double[] values, int lag) {
    double mean = mean(values);
    double sum = 0;
    for (int i = lag; i < values.length; i++) {
      sum += (values[i] - mean) * (values[i - lag] - mean);
    }
    return sum / values.length;
  }

  static double quantile(double[] values, double rank) {
    if (values.length == 0) {
      return Double.NaN;
    }
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double position = rank * (sorted.length - 1);
    int below = (int) position;
    int above = Math.min(below + 1, sorted.length - 1);
    return sorted[below] + (position - below) * (sorted[above] - sorted[below]);
  }
}
