package dev.tachline.emitter;

import dev.tachline.core.event.Attribution;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a caller has said about one request and the collector has not yet taken.
 *
 * <p>A lock costs as much as reading the clock, so a chunk takes none: it is put on a small tray,
 * and whoever next holds the lock moves it into a block. The tray is never shared between requests,
 * so a chunk that races with the finish can touch no other. The collector holds the lock only to
 * empty the tray and swap references.
 */
final class Recording {
  private static final int TRAY_CHUNKS = 16;
  private static final AtomicIntegerFieldUpdater<Recording> ON_TRAY =
      AtomicIntegerFieldUpdater.newUpdater(Recording.class, "onTray");

  /** A stamp and a token count for each chunk. */
  private final long[] tray = new long[2 * TRAY_CHUNKS];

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
    if (at == TRAY_CHUNKS) {
      resetTray();
      at = 0;
    }
    tray[2 * at] = nanos;
    tray[2 * at + 1] = count;
    ON_TRAY.lazySet(this, at + 1);
  }

  synchronized void answerBegins() {
    readTray();
    if (!finished && answerIndex < 0) {
      answerIndex = chunks;
    }
  }

  /** Fills in only what is missing, as the pipeline does when it merges a start and an end. */
  synchronized void learn(@Nullable String model, @Nullable String node) {
    Attribution old = attribution;
    boolean adds = (old.model() == null && model != null) || (old.node() == null && node != null);
    if (adds && !finished) {
      attribution =
          new Attribution(
              old.model() == null ? model : old.model(),
              old.tenant(),
              old.node() == null ? node : old.node(),
              old.useCase(),
              old.labels(),
              old.parentId(),
              old.traceId());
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
    readTray();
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
    readTray();
    Progress progress =
        new Progress(attribution, head, chunks, tokens, answerIndex, finished ? result : null);
    head = null;
    tail = null;
    watched = !letGo;
    return progress;
  }

  private synchronized void resetTray() {
    readTray();
    takenFromTray = 0;
    ON_TRAY.lazySet(this, 0);
  }

  private void readTray() {
    for (int end = finished ? 0 : onTray; takenFromTray < end; takenFromTray++) {
      keep((int) tray[2 * takenFromTray + 1], tray[2 * takenFromTray]);
    }
  }

  private void keep(int count, long nanos) {
    if (count < 0) {
      open.meters().repaired(Repair.COUNT);
    }
    int kept = Math.max(count, 0);
    Block block = tail == null || tail.isFull() ? extend() : tail;
    if (block != null) {
      block.add(kept, nanos);
    }
    chunks++;
    tokens += kept;
  }

  private @Nullable Block extend() {
    Block block = watch() ? open.blocks().take(chunks) : null;
    if (block == null) {
      if (!shedding) {
        open.meters().dropped(Kind.TOKENS, open.refusal(), 1);
      }
      shedding = true;
      return null;
    }
    shedding = false;
    if (tail == null) {
      head = block;
    } else {
      tail.next = block;
    }
    tail = block;
    return block;
  }

  private boolean watch() {
    watched = watched || open.admit(this);
    return watched;
  }
}
