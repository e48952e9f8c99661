package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The chunks of one answer by position. The first copy of each wins. Memory follows the chunks
 * held, never the positions claimed.
 */
final class Chunks {
  /** The chunks before the first hole, but for any that were forgotten to save memory. */
  private ChunkSpan head = new ChunkSpan(0);

  /** The chunks after it; null while there are none. */
  private @Nullable Strays strays;

  /** The positions after it whose chunks were forgotten; null while there are none. */
  private @Nullable BitSet forgotten;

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

  /** The chunks up to the first hole, of which there must be some. */
  ChunkRun headRun() {
    return head.toRun();
  }

  /** How many chunks are held after a hole. */
  int strayCount() {
    return strays == null ? 0 : strays.size();
  }

  /** An estimate of the heap that this takes. */
  long weightBytes() {
    return head.weightBytes()
        + (strays == null ? 0 : strays.weightBytes())
        + (forgotten == null ? 0 : forgotten.size() / Byte.SIZE);
  }

  /** Lets go of the chunks before a position that was once the first hole. They still count. */
  void forgetBefore(int position) {
    if (position > head.index()) {
      head = new ChunkSpan(position);
      if (strays != null) {
        strays.dropBefore(position);
      }
      limit(limit);
    }
  }

  /** Writes the chunks after the first hole as runs, and lets go of them. They still count. */
  void moveStraysTo(StateWriter out) {
    BitSet positions = forgotten == null ? new BitSet() : forgotten;
    requireNonNull(strays)
        .forEachRun(
            run -> {
              Pieces.write(out, run);
              positions.set(run.index(), run.index() + run.chunks());
            });
    forgotten = positions;
    strays = null;
  }

  /** The positions that {@link #moveStraysTo} let go of, as bits. */
  byte @Nullable [] forgottenStrays() {
    return forgotten == null ? null : forgotten.toByteArray();
  }

  void restoreForgottenStrays(byte[] positions) {
    forgotten = BitSet.valueOf(positions);
    limit(limit);
  }

  boolean add(ChunkRun run) {
    return add(run.index(), requireNonNull(run.timeMicros()), run.gapsMicros(), run.counts());
  }

  /** Adds the chunks whose positions are free, and says whether there were any. */
  boolean add(int index, long timeMicros, long[] gapsMicros, int @Nullable [] counts) {
    boolean inOrder = index == head.end() && strays == null && forgotten == null;
    if (inOrder && counts == null && gapsMicros.length < limit - index) {
      head.append(timeMicros, 1);
      head.appendGaps(gapsMicros);
      size += gapsMicros.length + 1;
      return true;
    }
    int before = size;
    int chunks = Math.min(gapsMicros.length + 1, limit - index);
    long time = timeMicros;
    for (int i = 0; i < chunks; i++) {
      size += place(index + i, time, counts == null ? 1 : counts[i]) ? 1 : 0;
      time += i < gapsMicros.length ? gapsMicros[i] : 0;
    }
    return size > before;
  }

  /** Drops, now and from now on, the positions at or past {@code chunks}. */
  void limit(int chunks) {
    limit = chunks;
    head.truncate(chunks);
    if (strays != null) {
      strays.dropFrom(chunks);
    }
    size = Math.min(head.end(), chunks) + strayCount();
    if (forgotten != null) {
      forgotten.clear(chunks, Integer.MAX_VALUE);
      size += forgotten.cardinality();
    }
  }

  /** The held chunks in order, with a new run after each hole. */
  List<ChunkRun> runs() {
    List<ChunkRun> runs = new ArrayList<>(1);
    if (head.end() > head.index()) {
      runs.add(head.toRun());
    }
    if (strays != null) {
      strays.forEachRun(runs::add);
    }
    return runs;
  }

  /** Writes {@link #runs}, one at a time. */
  void writeAll(StateWriter out) {
    head.write(out, true);
    if (strays != null) {
      strays.forEachRun(run -> Pieces.write(out, run));
    }
  }

  /** Writes what the run before the first hole has gained since {@link #markSaved}. */
  void writeNewHead(StateWriter out) {
    head.write(out, false);
  }

  void markSaved() {
    head.markSaved();
  }

  /** Says whether the position was free. */
  private boolean place(int position, long timeMicros, int count) {
    if (position < head.end() || (forgotten != null && forgotten.get(position))) {
      return false;
    }
    if (position > head.end()) {
      strays = strays == null ? new Strays() : strays;
      return strays.add(position, timeMicros, count);
    }
    head.append(timeMicros, count);
    if (strays != null) {
      strays.moveTo(head);
      strays = strays.size() == 0 ? null : strays;
    }
    return true;
  }
}
