package dev.tachline.core.alert.fleet;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.alert.report.Saved;
import dev.tachline.core.alert.report.Sum;
import dev.tachline.core.event.Micros;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Totals by the log's time, in buckets that widen with age: at most a tenth of it. */
public final class History<T extends Sum<T>> {
  private static final long SECOND_MICROS = 1_000_000;

  /** Each divides the next, so narrow buckets fold into wide ones whole. */
  private static final long[] WIDTHS_SECONDS = {1, 5, 10, 60, 600, 3600};

  private final NavigableMap<Long, T> buckets = new TreeMap<>();
  private final Supplier<T> empty;
  private final long narrowestMicros;

  public History(Supplier<T> empty, Duration narrowest) {
    this.empty = empty;
    this.narrowestMicros = Micros.of(narrowest);
  }

  public void add(long timeMicros, T total) {
    buckets
        .computeIfAbsent(
            timeMicros - Math.floorMod(timeMicros, narrowestMicros), absent -> empty.get())
        .add(total);
  }

  /** The buckets that start at or after a time, by their start. */
  public NavigableMap<Long, T> from(long startMicros) {
    return Collections.unmodifiableNavigableMap(buckets.tailMap(startMicros, true));
  }

  public T sumFrom(long startMicros) {
    T sum = empty.get();
    buckets.tailMap(startMicros, true).values().forEach(sum::add);
    return sum;
  }

  public boolean isEmpty() {
    return buckets.isEmpty();
  }

  /** Drops what is older than {@code memory}, and widens the rest. */
  public void age(long nowMicros, Duration memory) {
    buckets.headMap(nowMicros - Micros.of(memory), false).clear();
    for (long start : List.copyOf(buckets.keySet())) {
      long width = narrowestMicros;
      for (long seconds : WIDTHS_SECONDS) {
        if (10 * seconds * SECOND_MICROS <= nowMicros - start) {
          width = Math.max(width, seconds * SECOND_MICROS);
        }
      }
      if (start % width != 0) {
        add(start - Math.floorMod(start, width), requireNonNull(buckets.remove(start)));
      }
    }
  }

  public void write(StateWriter out) {
    Saved.write(out, buckets, (start, to) -> to.number(start / SECOND_MICROS), Sum::write);
  }

  public void read(StateReader in, Function<StateReader, T> readTotal) {
    Saved.read(in, buckets, from -> from.number() * SECOND_MICROS, readTotal);
  }
}
