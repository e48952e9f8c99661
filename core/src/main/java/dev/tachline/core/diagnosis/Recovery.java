package dev.tachline.core.diagnosis;

import java.util.Arrays;
import java.util.List;

/** Finds where a symptom went away again. */
final class Recovery {
  /** What is left of the symptom afterwards may be this share of it. */
  private static final double MOST_LEFT = 0.2;

  private static final double LEAST_RECOVERED_SHARE = 0.15;

  private Recovery() {}

  /** The arrival from which requests are as they were before; the greatest long if none is. */
  static long micros(Periods periods, Measure symptom) {
    Measure bad = symptom.above(symptom.quantile(periods.before(), 0.9));
    List<Observation> known =
        periods.after().stream().filter(each -> !Double.isNaN(bad.of(each))).toList();
    double[] values = bad.over(known);
    double total = Arrays.stream(values).sum();
    // The best place for one step down is where the running sum is furthest above its trend.
    int split = 0;
    double lead = 0;
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += values[i] - total / values.length;
      if (sum > lead) {
        lead = sum;
        split = i + 1;
      }
    }
    double usual = bad.mean(periods.before());
    double left = Samples.mean(values, split, values.length) - usual;
    boolean recovered =
        values.length - split >= LEAST_RECOVERED_SHARE * values.length
            && left <= MOST_LEFT * (Samples.mean(values, 0, split) - usual);
    return recovered ? known.get(split).arrivalMicros : Long.MAX_VALUE;
  }
}
