package dev.tachline.streams;

import dev.tachline.core.clock.SlowestClock;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.function.LongSupplier;

/** How far one events partition has been read, in offsets and in time. */
final class ReadPosition {
  /** Transaction markers leave gaps this small all the time. Retention drops whole segments. */
  private static final int ORDINARY_GAP = 8;

  private static final long SECOND_MICROS = 1_000_000;

  private final LongSupplier logStart;
  private long nextOffset;
  private long tickedSecond;
  private long beatSecond;
  private boolean resumed = true;

  ReadPosition(LongSupplier logStart) {
    this.logStart = logStart;
  }

  long nextOffset() {
    return nextOffset;
  }

  /** Moves past {@code offset}, and says how many records before it Kafka deleted unread. */
  long pass(long offset) {
    long gap = offset - nextOffset;
    long expired =
        gap > (resumed ? 0 : ORDINARY_GAP)
            ? Math.max(0, Math.min(logStart.getAsLong(), offset) - nextOffset)
            : 0;
    resumed = false;
    nextOffset = offset + 1;
    return expired;
  }

  /** Whether to tell the other partitions the time: once a second, and once for its heartbeat. */
  boolean shouldTick(long appendMicros, boolean heartbeat) {
    long second = appendMicros / SECOND_MICROS;
    if (SlowestClock.isSetBack(tickedSecond * SECOND_MICROS, appendMicros)) {
      tickedSecond = 0;
      beatSecond = 0;
    }
    if (second <= (heartbeat ? beatSecond : tickedSecond)) {
      return false;
    }
    tickedSecond = Math.max(tickedSecond, second);
    beatSecond = heartbeat ? second : beatSecond;
    return true;
  }

  void write(StateWriter out) {
    out.number(nextOffset);
  }

  void read(StateReader in) {
    nextOffset = in.number();
  }
}
