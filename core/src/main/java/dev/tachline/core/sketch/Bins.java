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

  /** A duration's cell is its magnitude and this many more bits, so it is narrower than a bin. */
  private static final int CELL_BITS = 8;

  /** Some 19 hours. Shorter durations are looked up, which spares a logarithm for each token. */
  private static final long TABLE_END_MICROS = 1L << 36;

  /**
   * For each cell, the last duration that is in the same bin as its first, above that bin in the
   * low 16 bits. Any later duration of the cell is in the next bin.
   */
  private static final long[] CELLS = new long[cellOf(TABLE_END_MICROS)];

  static {
    for (long first = 1; first < TABLE_END_MICROS; first += 1L << shiftOf(first)) {
      int bin = ofFraction((double) first);
      long last = (long) (MAPPING.upperBound(bin) * 1e6) + 2;
      while (ofFraction((double) last) > bin) {
        last--;
      }
      CELLS[cellOf(first)] = last << Short.SIZE | (bin & 0xffff);
    }
  }

  private Bins() {}

  /** The bin of a positive duration: always the one that {@link #MAPPING} gives. */
  static int of(long micros) {
    if (micros >= TABLE_END_MICROS) {
      return ofFraction((double) micros);
    }
    long cell = CELLS[cellOf(micros)];
    return (short) cell + (int) (((cell >>> Short.SIZE) - micros) >>> 63);
  }

  private static int cellOf(long micros) {
    int shift = shiftOf(micros);
    return (shift << CELL_BITS) + (int) (micros >>> shift);
  }

  private static int shiftOf(long micros) {
    return 63 - CELL_BITS - Long.numberOfLeadingZeros(micros | 1 << CELL_BITS);
  }

  static int ofFraction(double micros) {
    return MAPPING.index(micros / 1e6);
  }

  static double valueMicros(int bin) {
    return MAPPING.value(bin) * 1e6;
  }
}
