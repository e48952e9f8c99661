package dev.tachline.bench.scale;

import java.util.List;

/**
 * Whether a series of samples rises. The first quarter is the warm-up. Medians keep one sample that
 * falls on a window's close or a compaction from deciding.
 *
 * @param early the median of the second quarter
 * @param late the median of the last quarter
 */
record Trend(long early, long late) {
  static Trend of(List<Long> samples) {
    int size = samples.size();
    return new Trend(
        median(samples.subList(size / 4, size / 2)), median(samples.subList(size * 3 / 4, size)));
  }

  boolean risesByAtMost(double share) {
    return (double) (late - early) <= share * (double) early;
  }

  private static long median(List<Long> samples) {
    List<Long> sorted = samples.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
