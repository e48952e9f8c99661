package dev.tachline.core.join;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.function.LongSupplier;

/** How far one events partition has been read. */
final class ReadPosition {
  /** Transaction markers leave gaps this small all the time. Retention drops whole segments. */
  private static final int ORDINARY_GAP = 8;

  private final LongSupplier logStart;
  private long nextOffset;
  private boolean resumed = true;

  ReadPosition(LongSupplier logStart) {
    this.logStart = logStart;
  }

  long nextOffset() {
    return nextOffset;
  }

  /** For a reader that begins in the middle of the log, and so misses nothing before. */
  void beginAt(long offset) {
    nextOffset = Math.max(nextOffset, offset);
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

  void write(StateWriter out) {
    out.number(nextOffset);
  }

  void read(StateReader in) {
    nextOffset = in.number();
  }
}
