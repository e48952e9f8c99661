package dev.tachline.sinks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keys that lie close together. DuckDB has no index to find scattered keys with, but it skips
 * whatever lies outside a range, so a few runs cost far less than a scan.
 */
record KeyRun(List<Long> keys) {
  private static final int SEQUENCE_RUNS = 64;
  private static final long SEQUENCE_GAP = 10_000;

  static List<KeyRun> ofSequences(Collection<Long> sequences) {
    return of(sequences, SEQUENCE_GAP, SEQUENCE_RUNS);
  }

  /** Splits the keys at their widest gaps, of those that are over {@code minGap}. */
  static List<KeyRun> of(Collection<Long> keys, long minGap, int maxRuns) {
    List<Long> sorted = keys.stream().distinct().sorted().toList();
    int[] starts =
        IntStream.range(1, sorted.size())
            .filter(i -> sorted.get(i) - sorted.get(i - 1) > minGap)
            .boxed()
            .sorted(Comparator.comparingLong(i -> sorted.get(i - 1) - sorted.get(i)))
            .limit(maxRuns - 1L)
            .mapToInt(i -> i)
            .sorted()
            .toArray();
    List<KeyRun> runs = new ArrayList<>();
    int from = 0;
    for (int start : starts) {
      runs.add(new KeyRun(sorted.subList(from, start)));
      from = start;
    }
    if (!sorted.isEmpty()) {
      runs.add(new KeyRun(sorted.subList(from, sorted.size())));
    }
    return runs;
  }

  /** Selects a run's rows, once its {@link #values} are bound. */
  static String condition(String column) {
    return "%1$s BETWEEN ? AND ? AND %1$s = ANY(?)".formatted(column);
  }

  List<Object> values() {
    return List.of(keys.get(0), keys.get(keys.size() - 1), keys);
  }
}
