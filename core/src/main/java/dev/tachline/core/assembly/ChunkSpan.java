package dev.tachline.core.assembly;

import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.state.Varints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive chunks that grow at the end. Their gaps are held as saved state spells them, in about
 * three bytes each, so that saving is a copy.
 */
final class ChunkSpan {
  private static final byte[] EMPTY = {};
  private static final long[] NO_GAPS = {};

  private final int index;

  /** For each chunk, the time since the one before it. The first counts from 0. */
  private byte[] steps = EMPTY;

  private int length;
  private int @Nullable [] counts;
  private int size;
  private long lastMicros;

  /** How much of the span was there at the last save. */
  private int savedSize;

  private int savedLength;
  private long savedMicros;

  ChunkSpan(int index) {
    this.index = index;
  }

  int index() {
    return index;
  }

  /** The position after the last chunk. */
  int end() {
    return index + size;
  }

  void append(long timeMicros, int count) {
    reserve(Varints.MAX_BYTES);
    length = Varints.write(steps, length, timeMicros - lastMicros);
    lastMicros = timeMicros;
    if (counts != null || count != 1) {
      setCount(count);
    }
    size++;
  }

  /** Appends a chunk of one token after each gap. */
  void appendGaps(long[] gapsMicros) {
    if (counts != null) {
      for (long gap : gapsMicros) {
        append(lastMicros + gap, 1);
      }
      return;
    }
    reserve(3 * gapsMicros.length + Varints.MAX_BYTES);
    byte[] bytes = steps;
    int at = length;
    long time = lastMicros;
    for (long gap : gapsMicros) {
      if (at + Varints.MAX_BYTES > bytes.length) {
        // Only here: storing even the same array in an old object gives the collector work.
        bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        steps = bytes;
      }
      at = Varints.write(bytes, at, gap);
      time += gap;
    }
    length = at;
    lastMicros = time;
    size += gapsMicros.length;
  }

  /** Drops the chunks from {@code position} on, if there are any. */
  void truncate(int position) {
    if (position >= end() || size == 0) {
      return;
    }
    long[] kept = new long[Math.max(0, position - index)];
    length = Varints.read(steps, 0, kept);
    size = kept.length;
    lastMicros = Arrays.stream(kept).sum();
    if (savedSize > size) {
      markSaved();
    }
  }

  long weightBytes() {
    return steps.length + (counts == null ? 0L : 4L * counts.length);
  }

  /** There must be at least one chunk. */
  ChunkRun toRun() {
    long[] gaps = size == 1 ? NO_GAPS : new long[size - 1];
    Varints.read(steps, Varints.skip(steps, 0), gaps);
    return new ChunkRun(
        index,
        Varints.valueAt(steps, 0),
        gaps,
        counts == null ? null : Arrays.copyOf(counts, size));
  }

  /** Writes the chunks, or only those since the last save, as a run of {@link Pieces}, if any. */
  void write(StateWriter out, boolean whole) {
    int first = whole ? 0 : savedSize;
    if (first == size) {
      return;
    }
    int offset = whole ? 0 : savedLength;
    out.number(size - first);
    out.encoded(steps, Varints.skip(steps, offset), length);
    Pieces.writeCounts(out, counts, first, size);
    out.number(index + first);
    out.flag(true);
    out.number((whole ? 0 : savedMicros) + Varints.valueAt(steps, offset));
  }

  void markSaved() {
    savedSize = size;
    savedLength = length;
    savedMicros = lastMicros;
  }

  private void reserve(int more) {
    if (length + more > steps.length) {
      int growth = length < 1024 ? Math.max(length, 256) : length / 2;
      steps = Arrays.copyOf(steps, length + Math.max(growth, more));
    }
  }

  private void setCount(int count) {
    int[] known = counts;
    if (known == null) {
      known = new int[size + 16];
      Arrays.fill(known, 1);
    } else if (size == known.length) {
      known = Arrays.copyOf(known, size + size / 2);
    }
    known[size] = count;
    counts = known;
  }
}
