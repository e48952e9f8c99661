package dev.tachline.core.diagnosis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The time that a prompt of some length takes when it meets no queue. */
record Line(double fixedMicros, double microsPerToken) {
  private static final double RANK = 0.15;
  private static final int MAX_POINTS = 500;

  /** Quantile regression near the bottom of the scatter, where requests did not wait. */
  static Line under(List<Observation> requests, Measure tokens, Measure time) {
    List<Observation> known =
        requests.stream()
            .filter(
                each -> each.hasFirstToken() && Double.isFinite(time.of(each) + tokens.of(each)))
            .toList();
    if (known.size() < Periods.MIN_REQUESTS) {
      return new Line(time.quantile(requests, RANK), 0);
    }
    int stride = 1 + known.size() / MAX_POINTS;
    List<Observation> some =
        IntStream.range(0, known.size() / stride).mapToObj(i -> known.get(i * stride)).toList();
    double[] x = tokens.over(some);
    double[] y = time.over(some);
    double low = 0;
    // Where the lengths hardly differ, nothing tells the slope, and time is taken as proportional.
    boolean even = Samples.quantile(x, 0.95) <= 1.05 * Samples.quantile(x, 0.05);
    double high = Samples.quantile(y, even ? RANK : 0.5) / Math.max(1, Samples.quantile(x, 0.5));
    if (even) {
      return new Line(0, high);
    }
    high *= 8;
    // The loss is convex in the slope.
    for (int i = 0; i < 10; i++) {
      double middle = (low + high) / 2;
      if (loss(x, y, middle) <= loss(x, y, middle + (high - low) / 100)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return new Line(Samples.quantile(residuals(x, y, low), RANK), low);
  }

  double at(double tokens) {
    return Math.max(0, fixedMicros + microsPerToken * tokens);
  }

  private static double loss(double[] x, double[] y, double slope) {
    double[] residuals = residuals(x, y, slope);
    double intercept = Samples.quantile(residuals, RANK);
    double loss = 0;
    for (double residual : residuals) {
      loss += (residual - intercept) * (residual > intercept ? RANK : RANK - 1);
    }
    return loss;
  }

  private static double[] residuals(double[] x, double[] y, double slope) {
    double[] residuals = new double[x.length];
    Arrays.setAll(residuals, i -> y[i] - slope * x[i]);
    return residuals;
  }
}
