package dev.tachline.core.assembly;

import dev.tachline.core.request.ChunkRun;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Consecutive chunks that grow at the end. */
final class ChunkSpan {
  private final int index;
  private long[] timesMicros;
  private int @Nullable [] counts;
  private int size;

  ChunkSpan(int index, int capacity) {
    this.index = index;
    this.timesMicros = new long[capacity];
  }

  int index() {
    return index;
  }

  /** The position after the last chunk. */
  int end() {
    return index + size;
  }

  void append(long timeMicros, int count) {
    if (size == timesMicros.length) {
      timesMicros = Arrays.copyOf(timesMicros, size + Math.max(size / 2, 16));
      if (counts != null) {
        counts = Arrays.copyOf(counts, timesMicros.length);
      }
    }
    if (counts == null && count != 1) {
      counts = new int[timesMicros.length];
      Arrays.fill(counts, 0, size, 1);
    }
    if (counts != null) {
      counts[size] = count;
    }
    timesMicros[size++] = timeMicros;
  }

  void appendAll(ChunkSpan next) {
    for (int i = 0; i < next.size; i++) {
      append(next.timesMicros[i], next.counts == null ? 1 : next.counts[i]);
    }
  }

  /** Drops the chunks from {@code position} on, if there are any. */
  void truncate(int position) {
    size = Math.max(0, Math.min(size, position - index));
  }

  long weightBytes() {
    return (counts == null ? 8L : 12L) * timesMicros.length;
  }

  ChunkRun toRun() {
    return runFrom(index);
  }

  /** The chunks from {@code position} on, of which there must be at least one. */
  ChunkRun runFrom(int position) {
    int first = position - index;
    long[] gaps = new long[size - first - 1];
    for (int i = 0; i < gaps.length; i++) {
      gaps[i] = timesMicros[first + i + 1] - timesMicros[first + i];
    }
    return new ChunkRun(
        position,
        timesMicros[first],
        gaps,
        counts == null ? null : Arrays.copyOfRange(counts, first, size));
  }
}
