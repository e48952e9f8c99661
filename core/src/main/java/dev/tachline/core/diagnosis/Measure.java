package dev.tachline.core.diagnosis;

import java.util.Arrays;
import java.util.List;

/** A number that requests have. NaN leaves a request out. */
interface Measure {
  double of(Observation request);

  /** The known values, in the order of the requests. */
  default double[] over(List<Observation> requests) {
    double[] values = new double[requests.size()];
    int known = 0;
    for (Observation request : requests) {
      double value = of(request);
      if (Double.isFinite(value)) {
        values[known++] = value;
      }
    }
    return Arrays.copyOf(values, known);
  }

  default double mean(List<Observation> requests) {
    return Samples.mean(over(requests));
  }

  default double quantile(List<Observation> requests, double rank) {
    return Samples.quantile(over(requests), rank);
  }

  /** The logarithm, so that ratios count and no single outlier does. */
  default Measure log() {
    return request -> Math.log(Math.max(of(request), 1e-3));
  }

  /** 1 above the threshold and 0 otherwise. */
  default Measure above(double threshold) {
    return request -> {
      double value = of(request);
      return Double.isNaN(value) ? value : value > threshold ? 1 : 0;
    };
  }
}
