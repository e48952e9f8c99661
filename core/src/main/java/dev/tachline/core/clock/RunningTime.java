package dev.tachline.core.clock;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Micros;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How long the pipeline has been running, which is what timeouts count. It follows the append times
 * of heartbeats, and a hole in them is an outage that counts as a single beat.
 */
public final class RunningTime {
  private static final long BEAT_MICROS = 1_000_000;
  private static final long LONGEST_STEP_MICROS = 3 * BEAT_MICROS;

  private final long memoryMicros;

  /** The running time at which each unbroken stretch of heartbeats began, by its append time. */
  private final NavigableMap<Long, Long> stretches = new TreeMap<>();

  private long appendMicros;

  /** Append times up to {@code memory} of running time ago can be converted exactly. */
  public RunningTime(Duration memory) {
    memoryMicros = Micros.of(memory);
  }

  /** Moves on to the next heartbeat. If the log's clock was set back, that is one beat too. */
  public void advanceTo(long beatMicros) {
    if (stretches.isEmpty()) {
      stretches.put(beatMicros, 0L);
    } else if (SlowestClock.isSetBack(appendMicros, beatMicros)) {
      long running = nowMicros() + BEAT_MICROS;
      stretches.tailMap(beatMicros, true).clear();
      stretches.put(beatMicros, running);
      appendMicros = beatMicros;
    } else if (beatMicros - appendMicros > LONGEST_STEP_MICROS) {
      stretches.put(beatMicros, nowMicros() + BEAT_MICROS);
    }
    appendMicros = Math.max(appendMicros, beatMicros);
    while (stretches.size() > 1
        && nowMicros() - requireNonNull(stretches.higherEntry(stretches.firstKey())).getValue()
            > memoryMicros) {
      stretches.pollFirstEntry();
    }
  }

  public long nowMicros() {
    return at(appendMicros);
  }

  /**
   * The running time since a record was appended; not positive if the clock has yet to reach it.
   */
  public long sinceMicros(long appendedMicros) {
    return nowMicros() - at(appendedMicros);
  }

  /** The running time when a record was appended. Past the clock, no outage is assumed. */
  public long at(long appendedMicros) {
    Map.Entry<Long, Long> stretch = stretches.floorEntry(appendedMicros);
    Map.Entry<Long, Long> next = stretches.higherEntry(appendedMicros);
    long ceiling = next == null ? Long.MAX_VALUE : next.getValue();
    if (stretch == null) {
      return next == null ? 0 : ceiling;
    }
    return Math.min(ceiling, stretch.getValue() + appendedMicros - stretch.getKey());
  }

  public void write(StateWriter out) {
    out.number(appendMicros);
    out.number(stretches.size());
    stretches.forEach(
        (start, running) -> {
          out.number(start);
          out.number(running);
        });
  }

  public void read(StateReader in) {
    appendMicros = in.number();
    stretches.clear();
    for (int left = in.length(); left > 0; left--) {
      stretches.put(in.number(), in.number());
    }
  }
}
