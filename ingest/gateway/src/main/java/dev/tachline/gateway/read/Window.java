package dev.tachline.gateway.read;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Bounded random access to a stream, by offset from its start. Bytes are kept until they are
 * released, or until reading gets more than the largest event ahead of them.
 */
final class Window {
  static final int END = -1;

  /** How far anyone may look ahead of, or back from, the byte that they are deciding on. */
  static final int SLACK_BYTES = 64 * 1024;

  private static final int KEPT_BYTES = EventJson.MAX_EVENT_BYTES + 2 * SLACK_BYTES;
  private static final int MAX_BUFFER_BYTES = KEPT_BYTES + KEPT_BYTES / 8;

  /** Past this the buffer takes its full size at once, so that two large ones are never held. */
  private static final int MAX_DOUBLED_BYTES = 2 << 20;

  private final DecodedInput input;
  private byte[] buffer = new byte[32 * 1024];
  private long bufferOffset;
  private int filled;
  private boolean ended;
  private long floor;
  private long line = 1;
  private boolean afterCarriageReturn;
  private byte @Nullable [] overrun;

  Window(DecodedInput input) {
    this.input = input;
  }

  static boolean isLineBreak(int value) {
    return value == '\n' || value == '\r';
  }

  static boolean isSpace(int value) {
    return value == ' ' || value == '\t' || isLineBreak(value);
  }

  /** The byte at an offset from {@link #floor} on, or {@link #END}. */
  int at(long offset) throws IOException {
    while (offset - bufferOffset >= filled) {
      if (!fill()) {
        return END;
      }
    }
    return buffer[(int) (offset - bufferOffset)] & 0xFF;
  }

  /** The first offset from {@code from} that is not white space, looking well within the slack. */
  long skipSpace(long from) throws IOException {
    long offset = from;
    while (offset - from < SLACK_BYTES / 4 && isSpace(at(offset))) {
      offset++;
    }
    return offset;
  }

  /** A set of bytes for {@link #skipAll}. */
  static boolean[] setOf(IntPredicate member) {
    boolean[] set = new boolean[256];
    for (int value = 0; value < set.length; value++) {
      set[value] = member.test(value);
    }
    return set;
  }

  /** Passes the byte at {@code from}, and those in the set that follow it and are at hand. */
  long skipAll(long from, boolean[] set) {
    int first = index(from);
    int end = Math.min(filled, first + SLACK_BYTES / 4);
    int next = first + 1;
    while (next < end && set[buffer[next] & 0xFF]) {
      next++;
    }
    return from + next - first;
  }

  /** The first offset that is still kept. */
  long floor() {
    return floor;
  }

  /** The line that {@link #floor} is on. */
  long line() {
    return line;
  }

  /** Lets go of everything before an offset that has been read. */
  void release(long offset) {
    overrun = null;
    advance(offset);
  }

  /** The beginning of the piece that ends at {@code end}, even if it is no longer kept. */
  byte[] opening(long end) {
    return overrun != null
        ? overrun
        : copy(floor, Math.min(end, floor + DeadLetter.MAX_PAYLOAD_BYTES));
  }

  private void advance(long offset) {
    int breaks = 0;
    boolean afterReturn = afterCarriageReturn;
    for (int i = index(floor), end = index(offset); i < end; i++) {
      byte value = buffer[i];
      if (value <= '\r' && (value == '\r' || (value == '\n' && !afterReturn))) {
        breaks++;
      }
      afterReturn = value == '\r';
    }
    line += breaks;
    afterCarriageReturn = afterReturn;
    floor = Math.max(floor, offset);
  }

  /** With {@link #index}, the kept bytes without a copy. Good until more is read. */
  byte[] array() {
    return buffer;
  }

  int index(long offset) {
    return (int) (offset - bufferOffset);
  }

  byte[] copy(long from, long to) {
    return Arrays.copyOfRange(buffer, index(from), index(to));
  }

  InputStream streamFrom(long start) {
    return new BulkInput() {
      private long next = start;

      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        if (at(next) == END) {
          return END;
        }
        int count = Math.min(Math.min(length, SLACK_BYTES), filled - index(next));
        System.arraycopy(buffer, index(next), target, offset, count);
        next += count;
        return count;
      }
    };
  }

  private boolean fill() throws IOException {
    if (ended) {
      return false;
    }
    if (filled == buffer.length) {
      makeRoom();
    }
    int count = input.read(buffer, filled, buffer.length - filled);
    ended = count < 0;
    filled += Math.max(count, 0);
    return !ended;
  }

  /** Always frees a ninth of the buffer, so that moving bytes stays linear in the input. */
  private void makeRoom() {
    if (filled - index(floor) > KEPT_BYTES) {
      overrun = opening(Long.MAX_VALUE);
      advance(bufferOffset + filled - 2 * SLACK_BYTES);
    }
    int kept = filled - index(floor);
    boolean grow = kept > buffer.length / 2 && buffer.length < MAX_BUFFER_BYTES;
    byte[] target =
        grow
            ? new byte[buffer.length < MAX_DOUBLED_BYTES ? 2 * buffer.length : MAX_BUFFER_BYTES]
            : buffer;
    System.arraycopy(buffer, index(floor), target, 0, kept);
    buffer = target;
    bufferOffset = floor;
    filled = kept;
  }
}
