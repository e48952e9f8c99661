package dev.tachline.core.diagnosis;

import java.util.List;

/**
 * The gap that a node gave at a given load: linear in the requests decoding, their context, and the
 * prompt tokens processed meanwhile. Each node has its own level, as hardware may differ.
 */
final class LoadModel {
  private static final List<Measure> LOADS =
      List.of(
          each -> each.meanDecoders,
          each -> each.meanContextTokens,
          each -> each.prefillTokensPerToken);

  private final double[] slopes = new double[LOADS.size()];
  private final Measure level;
  private final double least;

  LoadModel(List<Observation> requests, Measure gap) {
    double ceiling = gap.quantile(requests, 0.99);
    Measure capped = each -> Math.min(gap.of(each), ceiling);
    List<Observation> known =
        requests.stream()
            .filter(
                each ->
                    Double.isFinite(gap.of(each) + each.meanDecoders + each.prefillTokensPerToken))
            .toList();
    var sample = new Periods(known, List.of(), null, 0, "");
    fit(
        LOADS.stream().map(load -> sample.within(Dimension.NODE, load).over(known)).toList(),
        sample.within(Dimension.NODE, capped).over(known));
    Measure unloaded = each -> capped.of(each) - loadMicros(each);
    Measure scatter = sample.within(Dimension.NODE, unloaded);
    level = each -> unloaded.of(each) - scatter.of(each);
    least = gap.quantile(requests, 0.02);
  }

  double expectedMicros(Observation request) {
    return Math.max(least, level.of(request) + loadMicros(request));
  }

  private double loadMicros(Observation request) {
    double micros = 0;
    for (int i = 0; i < slopes.length; i++) {
      micros += slopes[i] * LOADS.get(i).of(request);
    }
    return micros;
  }

  /** Least squares by coordinate descent, with no slope below zero: load never speeds a node up. */
  private void fit(List<double[]> loads, double[] gaps) {
    double[][] products = new double[slopes.length][slopes.length];
    double[] targets = new double[slopes.length];
    for (int i = 0; i < slopes.length; i++) {
      targets[i] = dot(loads.get(i), gaps);
      for (int j = 0; j < slopes.length; j++) {
        products[i][j] = dot(loads.get(i), loads.get(j));
      }
    }
    for (int round = 0; round < 300; round++) {
      int i = round % slopes.length;
      if (products[i][i] > 1e-6) {
        slopes[i] =
            Math.max(0, slopes[i] + (targets[i] - dot(products[i], slopes)) / products[i][i]);
      }
    }
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
