package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.request.ChunkRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The chunks of one answer by position. The first copy of each wins. Memory follows the chunks
 * held, never the positions claimed.
 */
final class Chunks {
  /** The chunks before the first hole, but for any that were forgotten to save memory. */
  private ChunkSpan head = new ChunkSpan(0, 0);

  /** Spans that came after a hole, by first position. They may touch but never overlap. */
  private final NavigableMap<Integer, ChunkSpan> ahead = new TreeMap<>();

  private int limit = Integer.MAX_VALUE;
  private int size;

  int size() {
    return size;
  }

  /** The first position that was not forgotten. */
  int headStart() {
    return head.index();
  }

  /** The position of the first hole. */
  int headEnd() {
    return head.end();
  }

  /** The chunks from {@code position} up to the first hole, which must come after it. */
  ChunkRun headFrom(int position) {
    return head.runFrom(position);
  }

  /** An estimate of the heap that this takes. */
  long weightBytes() {
    return head.weightBytes() + 12L * Math.max(0, size - head.end()) + 120L * ahead.size();
  }

  /** Lets go of the chunks before a position that was once the first hole. They still count. */
  void forgetBefore(int position) {
    if (position > head.index()) {
      head = new ChunkSpan(position, 0);
      ahead.headMap(position, false).clear();
      limit(limit);
    }
  }

  void add(ChunkRun run) {
    add(run.index(), requireNonNull(run.timeMicros()), run.gapsMicros(), run.counts());
  }

  /** Adds the chunks whose positions are free, and says whether there were any. */
  boolean add(int index, long timeMicros, long[] gapsMicros, int @Nullable [] counts) {
    int before = size;
    int chunks = Math.min(gapsMicros.length + 1, limit - index);
    long time = timeMicros;
    for (int i = 0; i < chunks; i++) {
      ChunkSpan span = spanEndingAt(index + i);
      if (span != null) {
        span.append(time, counts == null ? 1 : counts[i]);
        size++;
      }
      if (i < gapsMicros.length) {
        time += gapsMicros[i];
      }
    }
    while (!ahead.isEmpty() && ahead.firstKey() == head.end()) {
      head.appendAll(requireNonNull(ahead.pollFirstEntry()).getValue());
    }
    return size > before;
  }

  /** Drops, now and from now on, the positions at or past {@code chunks}. */
  void limit(int chunks) {
    limit = chunks;
    ahead.tailMap(chunks, true).clear();
    head.truncate(chunks);
    size = Math.min(head.end(), chunks);
    for (ChunkSpan span : ahead.values()) {
      span.truncate(chunks);
      size += span.end() - span.index();
    }
  }

  /** The known chunks in order, with a new run after each hole. */
  List<ChunkRun> runs() {
    List<ChunkRun> runs = new ArrayList<>(1);
    if (head.end() > head.index()) {
      runs.add(head.toRun());
    }
    ChunkSpan joined = null;
    for (ChunkSpan span : ahead.values()) {
      if (joined == null || joined.end() != span.index()) {
        if (joined != null) {
          runs.add(joined.toRun());
        }
        joined = new ChunkSpan(span.index(), 1);
      }
      joined.appendAll(span);
    }
    if (joined != null) {
      runs.add(joined.toRun());
    }
    return runs;
  }

  /** The span that a chunk at {@code position} extends; null when the position is taken. */
  private @Nullable ChunkSpan spanEndingAt(int position) {
    if (position < head.end()) {
      return null;
    }
    if (!ahead.isEmpty()) {
      Map.Entry<Integer, ChunkSpan> before = ahead.floorEntry(position);
      if (before != null && position <= before.getValue().end()) {
        return position == before.getValue().end() ? before.getValue() : null;
      }
    }
    if (position == head.end()) {
      return head;
    }
    ChunkSpan span = new ChunkSpan(position, 1);
    ahead.put(position, span);
    return span;
  }
}
