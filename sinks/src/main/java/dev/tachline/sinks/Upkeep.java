package dev.tachline.sinks;

import java.time.Duration;
import java.util.function.LongConsumer;

/** Decides when a sink rolls up and expires. Neither changes what a query can see of fresh data. */
final class Upkeep {
  private static final long CHECK_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long MIN_PAUSE_NANOS = Duration.ofSeconds(5).toNanos();
  private static final long MAX_PAUSE_NANOS = Duration.ofMinutes(1).toNanos();
  private static final long EXPIRY_PAUSE_NANOS = Duration.ofSeconds(30).toNanos();
  private static final long EXPIRY_TURN_NANOS = Duration.ofMillis(200).toNanos();

  /**
   * A roll-up rewrites a row of each level for each series, so a large store does it less often.
   */
  private static final int PAUSE_PER_WORK = 30;

  /** Queries read every pending part in their range, so this many are rolled up without a pause. */
  private static final int MANY_PARTS = 20_000;

  /** A part counts as soon as it is stored, so this many batches of a backlog go first. */
  private static final int BATCHES_FIRST = 64;

  /** At this many, nothing more is stored until some are rolled up. */
  private static final int MAX_PARTS = 500_000;

  private final Store store;
  private final LongConsumer watcher;
  private long checkDueNanos = System.nanoTime();
  private long rollUpDueNanos = System.nanoTime();
  private long expiryDueNanos = System.nanoTime();

  private long pendingParts;
  private long afterKey = RollUp.DONE;
  private long roundNanos;
  private int batchesBehind;

  /** The watcher is told each count of pending parts. */
  Upkeep(Store store, LongConsumer watcher) {
    this.watcher = watcher;
    this.store = store;
  }

  /** Whether there is more to do at once, so that the sink should not wait for records. */
  boolean isRollingUp() {
    return afterKey != RollUp.DONE;
  }

  /** Takes one turn. {@code behind} says that more records are waiting to be stored. */
  void runIfDue(boolean behind) {
    if (isDue(checkDueNanos)) {
      checkDueNanos = System.nanoTime() + CHECK_NANOS;
      store.erasures().tellFollowers();
      countPending();
      if (!isRollingUp() && pendingParts >= (isDue(rollUpDueNanos) ? 1 : MANY_PARTS)) {
        afterKey = RollUp.FIRST;
        roundNanos = 0;
        batchesBehind = 0;
      }
    }
    if (isRollingUp() && (!behind || ++batchesBehind > BATCHES_FIRST)) {
      rollUpPage();
    }
    while (isRollingUp() && pendingParts >= MAX_PARTS) {
      rollUpPage();
      countPending();
    }
    if (isDue(expiryDueNanos)) {
      expire();
    }
  }

  private void countPending() {
    pendingParts = store.read(PendingParts::count);
    watcher.accept(pendingParts);
  }

  private void rollUpPage() {
    long startNanos = System.nanoTime();
    afterKey = store.rollUpPage(afterKey);
    roundNanos += System.nanoTime() - startNanos;
    if (!isRollingUp()) {
      long pauseNanos =
          Math.max(MIN_PAUSE_NANOS, Math.min(MAX_PAUSE_NANOS, PAUSE_PER_WORK * roundNanos));
      rollUpDueNanos = System.nanoTime() - roundNanos + pauseNanos;
    }
  }

  /** Takes turns with the batches until nothing is left. */
  private void expire() {
    long turnEndNanos = System.nanoTime() + EXPIRY_TURN_NANOS;
    while (store.expire()) {
      if (isDue(turnEndNanos)) {
        return;
      }
    }
    expiryDueNanos = System.nanoTime() + EXPIRY_PAUSE_NANOS;
  }

  private static boolean isDue(long dueNanos) {
    return System.nanoTime() - dueNanos >= 0;
  }
}
