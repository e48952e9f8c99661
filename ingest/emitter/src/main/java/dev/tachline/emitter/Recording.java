package dev.tachline.emitter;

import dev.tachline.core.event.Attribution;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a caller has said about one request and the collector has not yet taken.
 *
 * <p>A lock costs as much as reading the clock, so a chunk takes none: it is put on a tray. A full
 * tray is swapped for an empty block, and one in use is copied by whoever holds the lock. Only the
 * thread that reports chunks ever gives a tray up, so a chunk that races with the finish can touch
 * no other request.
 */
final class Recording {
  private static final AtomicIntegerFieldUpdater<Recording> ON_TRAY =
      AtomicIntegerFieldUpdater.newUpdater(Recording.class, "onTray");

  private Block tray = new Block();

  /** The tray's own, one cache miss nearer. */
  private long[] trayNanos = tray.nanos;

  private volatile int onTray;
  private int takenFromTray;
  private final OpenGenerations open;
  private final Narrator narrator;
  private final Result result = new Result();
  private Attribution attribution;
  private @Nullable Block head;
  private @Nullable Block tail;
  private long chunks;
  private long tokens;
  private long answerIndex = -1;
  private boolean watched;
  private boolean shedding;
  private volatile boolean finished;

  /**
   * @param timings the chunks since the last one of these
   * @param result null until the request has finished, and unchanging from then on
   * @param answerIndex negative if none was marked
   */
  record Progress(
      Attribution attribution,
      @Nullable Block timings,
      long chunks,
      long tokens,
      long answerIndex,
      @Nullable Result result) {}

  Recording(OpenGenerations open, Narrator narrator, Attribution attribution) {
    this.open = open;
    this.narrator = narrator;
    this.attribution = attribution;
  }

  Narrator narrator() {
    return narrator;
  }

  boolean isFinished() {
    return finished;
  }

  synchronized void begin() {
    watch();
  }

  void chunk(int count, long nanos) {
    int at = onTray;
    if (at == Block.CAPACITY) {
      swapTray();
      at = 0;
    }
    trayNanos[at] = nanos;
    if (count != 1) {
      tray.setCount(at, count);
    }
    ON_TRAY.lazySet(this, at + 1);
  }

  synchronized void answerBegins() {
    if (!finished && answerIndex < 0) {
      answerIndex = chunks + onTray - takenFromTray;
    }
  }

  /** The first name wins, as it does when the pipeline merges a start and an end. */
  synchronized void name(@Nullable String model) {
    if (model != null && !finished) {
      attribution = Narrator.named(attribution, model);
    }
  }

  synchronized void state(Consumer<Result> change) {
    if (!finished) {
      change.accept(result);
    }
  }

  synchronized void finish(@Nullable Status status, long nanos) {
    if (finished) {
      return;
    }
    copyTray();
    result.status = status == null ? Status.OK : status;
    result.finishNanos = nanos;
    finished = true;
    if (!watch()) {
      open.meters().dropped(Kind.END, open.refusal(), 1);
    }
  }

  /**
   * @param letGo the collector will not come back, unless more chunks or the finish ask it to
   */
  synchronized Progress take(boolean letGo) {
    copyTray();
    Progress progress =
        new Progress(attribution, head, chunks, tokens, answerIndex, finished ? result : null);
    head = null;
    tail = null;
    watched = !letGo;
    return progress;
  }

  private synchronized void swapTray() {
    Block full = tray;
    if (!finished && takenFromTray < Block.CAPACITY) {
      Block empty = borrow();
      if (empty != null) {
        append(full, Block.CAPACITY);
      }
      countUntil(Block.CAPACITY);
      tray = empty == null ? full : empty;
      trayNanos = tray.nanos;
    }
    tray.clearCounts();
    takenFromTray = 0;
    ON_TRAY.lazySet(this, 0);
  }

  private void copyTray() {
    int end = onTray;
    if (!finished && takenFromTray < end) {
      Block copy = borrow();
      if (copy != null) {
        copy.clearCounts();
        copy.copy(tray, takenFromTray, end);
        append(copy, end);
      }
      countUntil(end);
    }
  }

  /** Chunks are counted even where their timings find no room. */
  private void countUntil(int end) {
    chunks += end - takenFromTray;
    if (tray.isAllSingle()) {
      tokens += end - takenFromTray;
    } else {
      for (int slot = takenFromTray; slot < end; slot++) {
        if (tray.count(slot) < 0) {
          open.meters().repaired(Repair.COUNT);
        }
        tokens += Math.max(tray.count(slot), 0);
      }
    }
    takenFromTray = end;
  }

  private @Nullable Block borrow() {
    Block block = watch() ? open.blocks().take() : null;
    if (block == null && !shedding) {
      open.meters().dropped(Kind.TOKENS, open.refusal(), 1);
    }
    shedding = block == null;
    return block;
  }

  private void append(Block block, int end) {
    block.first = takenFromTray;
    block.end = end;
    block.firstIndex = chunks;
    if (tail == null) {
      head = block;
    } else {
      tail.next = block;
    }
    tail = block;
  }

  private boolean watch() {
    watched = watched || open.admit(this);
    return watched;
  }
}
