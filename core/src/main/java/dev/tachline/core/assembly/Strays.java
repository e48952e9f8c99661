package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.request.ChunkRun;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The chunks that came after a hole, in pages of 64 positions. A hole costs one bit, so an answer
 * with millions of them takes little more memory than one with none.
 */
final class Strays {
  private static final int PAGE_BITS = 6;
  private static final int PAGE_BYTES = 120;
  private static final int CHUNK_BYTES = 12;

  private final NavigableMap<Integer, Page> pages = new TreeMap<>();
  private int size;

  /** The chunks of the positions in {@code held}, in order. */
  private static final class Page {
    private long held;
    private long[] timesMicros = new long[1];
    private int[] counts = new int[1];
  }

  int size() {
    return size;
  }

  long weightBytes() {
    return (long) PAGE_BYTES * pages.size() + (long) CHUNK_BYTES * size;
  }

  /** Says whether the position was free. */
  boolean add(int position, long timeMicros, int count) {
    Page page = pages.computeIfAbsent(position >> PAGE_BITS, absent -> new Page());
    long bit = 1L << position;
    if ((page.held & bit) != 0) {
      return false;
    }
    int chunks = Long.bitCount(page.held);
    if (chunks == page.counts.length) {
      page.timesMicros = Arrays.copyOf(page.timesMicros, 2 * chunks);
      page.counts = Arrays.copyOf(page.counts, 2 * chunks);
    }
    int slot = Long.bitCount(page.held & (bit - 1));
    System.arraycopy(page.timesMicros, slot, page.timesMicros, slot + 1, chunks - slot);
    System.arraycopy(page.counts, slot, page.counts, slot + 1, chunks - slot);
    page.timesMicros[slot] = timeMicros;
    page.counts[slot] = count;
    page.held |= bit;
    size++;
    return true;
  }

  /** Moves to {@code head} the chunks that continue it. None may lie before its end. */
  void moveTo(ChunkSpan head) {
    Page page;
    while ((page = pages.get(head.end() >> PAGE_BITS)) != null
        && (page.held & 1L << head.end()) != 0) {
      int chunks = Long.numberOfTrailingZeros(~(page.held >>> head.end()));
      for (int slot = 0; slot < chunks; slot++) {
        head.append(page.timesMicros[slot], page.counts[slot]);
      }
      dropBefore(head.end());
    }
  }

  void dropBefore(int position) {
    drop(pages.headMap(position >> PAGE_BITS, false));
    Page page = pages.get(position >> PAGE_BITS);
    if (page != null) {
      long kept = page.held & (-1L << position);
      int gone = Long.bitCount(page.held ^ kept);
      System.arraycopy(page.timesMicros, gone, page.timesMicros, 0, Long.bitCount(kept));
      System.arraycopy(page.counts, gone, page.counts, 0, Long.bitCount(kept));
      keep(position >> PAGE_BITS, kept);
    }
  }

  void dropFrom(int position) {
    drop(pages.tailMap(position >> PAGE_BITS, false));
    Page page = pages.get(position >> PAGE_BITS);
    if (page != null) {
      keep(position >> PAGE_BITS, page.held & ~(-1L << position));
    }
  }

  /** In order, with a new run after each hole. */
  void forEachRun(Consumer<ChunkRun> visitor) {
    ChunkSpan run = null;
    for (Map.Entry<Integer, Page> entry : pages.entrySet()) {
      Page page = entry.getValue();
      int slot = 0;
      for (long left = page.held; left != 0; left &= left - 1, slot++) {
        int position = (entry.getKey() << PAGE_BITS) + Long.numberOfTrailingZeros(left);
        if (run != null && run.end() != position) {
          visitor.accept(run.toRun());
          run = null;
        }
        run = run == null ? new ChunkSpan(position) : run;
        run.append(page.timesMicros[slot], page.counts[slot]);
      }
    }
    if (run != null) {
      visitor.accept(run.toRun());
    }
  }

  private void drop(Map<Integer, Page> some) {
    some.values().forEach(page -> size -= Long.bitCount(page.held));
    some.clear();
  }

  private void keep(int number, long positions) {
    Page page = requireNonNull(positions == 0 ? pages.remove(number) : pages.get(number));
    size -= Long.bitCount(page.held ^ positions);
    page.held = positions;
  }
}
