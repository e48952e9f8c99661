package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.report.Saved;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** How regularly one model or node has been heard from. */
final class Rhythm {
  static final long MEMORY_MICROS = 8 * 24 * 3_600_000_000L;

  private static final int SLICES = 10;
  private static final long MIN_REQUESTS = 50;

  /** Silence is only a sign once this many requests should have finished in it. */
  private static final long MISSING_REQUESTS = 20;

  /** Finished requests in the last slices of time up to the last event, by the slice's number. */
  private final NavigableMap<Long, Long> slices = new TreeMap<>();

  private long lastMicros;
  private long longestGapMicros;
  private long secondGapMicros;
  private long gapAtMicros;
  private @Nullable String model;

  /** {@code gapCounts} is false when the pipeline, not the sender, may have been away. */
  void add(
      long timeMicros,
      long finished,
      @Nullable String ofModel,
      long sliceMicros,
      boolean gapCounts) {
    long gapMicros = timeMicros - lastMicros;
    if (timeMicros - gapAtMicros > MEMORY_MICROS) {
      longestGapMicros = 0;
      secondGapMicros = 0;
    }
    if (lastMicros > 0 && gapCounts && gapMicros > secondGapMicros) {
      secondGapMicros = Math.min(gapMicros, longestGapMicros);
      longestGapMicros = Math.max(gapMicros, longestGapMicros);
      gapAtMicros = timeMicros;
    }
    lastMicros = Math.max(lastMicros, timeMicros);
    model = ofModel;
    slices.merge(timeMicros / sliceMicros, finished, Long::sum);
    long last = lastMicros / sliceMicros;
    slices.keySet().removeIf(slice -> slice < last - SLICES || slice > last);
  }

  long lastMicros() {
    return lastMicros;
  }

  /** The model of its last event. */
  @Nullable String model() {
    return model;
  }

  long recentRequests() {
    return slices.values().stream().mapToLong(Long::longValue).sum();
  }

  double requestsPerMinute(long sliceMicros) {
    return (double) recentRequests() * 60e6 / ((SLICES + 0.5) * (double) sliceMicros);
  }

  /**
   * The silence that is out of character; endless for one that was never steadily busy. One long
   * gap in the past may have been an outage, but two are a habit.
   */
  long patienceMicros(long sliceMicros) {
    if (slices.size() < SLICES || recentRequests() < MIN_REQUESTS) {
      return Long.MAX_VALUE;
    }
    return Math.max(
        2 * secondGapMicros, MISSING_REQUESTS * SLICES * sliceMicros / recentRequests());
  }

  void write(StateWriter out) {
    Saved.write(
        out, slices, (slice, to) -> to.number(slice), (requests, to) -> to.number(requests));
    LongStream.of(lastMicros, longestGapMicros, secondGapMicros, gapAtMicros).forEach(out::number);
    out.optionalText(model);
  }

  void read(StateReader in) {
    Saved.read(in, slices, StateReader::number, StateReader::number);
    lastMicros = in.number();
    longestGapMicros = in.number();
    secondGapMicros = in.number();
    gapAtMicros = in.number();
    model = in.optionalText();
  }
}
