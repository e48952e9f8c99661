package dev.tachline.core.sketch;

/** Durations whose bins are known, ready to be added to any number of distributions. */
public final class Binned {
  /** The bins of those above 0, in the first {@link #positives} places. */
  final short[] bins;

  final int positives;
  final long sumMicros;
  final long minMicros;
  final long maxMicros;

  public Binned(long[] micros) {
    short[] found = new short[micros.length];
    int filled = 0;
    long sum = 0;
    long min = Long.MAX_VALUE;
    long max = 0;
    for (long value : micros) {
      sum += value;
      min = Math.min(min, value);
      max = Math.max(max, value);
      if (value > 0) {
        found[filled++] = (short) Bins.of(value);
      }
    }
    if (min < 0) {
      throw new IllegalArgumentException(min + " microseconds is not a duration.");
    }
    bins = found;
    positives = filled;
    sumMicros = sum;
    minMicros = min;
    maxMicros = max;
  }
}
