package dev.tachline.core.sketch;

import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.mapping.LogarithmicMapping;

/**
 * The one mapping from durations to bins: logarithmic over seconds, 128 bins to each doubling. Its
 * relative error is 0.27%, and its bins are those of a Prometheus native histogram at schema 7,
 * whose index is one higher.
 */
final class Bins {
  static final IndexMapping MAPPING = new LogarithmicMapping(Math.pow(2, 1.0 / 128), 0);

  static final double MIN_MICROS = 1e-15;
  static final double MAX_MICROS = 1e19;
  static final int LOWEST = ofFraction(MIN_MICROS);
  static final int HIGHEST = ofFraction(MAX_MICROS);

  /** Most gaps are shorter than this table, which spares a logarithm for each token. */
  private static final short[] SHORT_DURATIONS = new short[1 << 17];

  static {
    for (int micros = 1; micros < SHORT_DURATIONS.length; micros++) {
      SHORT_DURATIONS[micros] = (short) ofFraction(micros);
    }
  }

  private Bins() {}

  /** The bin of a positive duration. */
  static int of(long micros) {
    return micros < SHORT_DURATIONS.length
        ? SHORT_DURATIONS[(int) micros]
        : ofFraction((double) micros);
  }

  static int ofFraction(double micros) {
    return MAPPING.index(micros / 1e6);
  }

  static double valueMicros(int bin) {
    return MAPPING.value(bin) * 1e6;
  }
}
