package dev.tachline.sinks;

import java.time.Duration;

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

  private static final int MAX_PENDING_PARTS = 50_000;

  private final Store store;
  private long checkDueNanos = System.nanoTime();
  private long rollUpDueNanos = System.nanoTime();
  private long expiryDueNanos = System.nanoTime();

  Upkeep(Store store) {
    this.store = store;
  }

  void runIfDue() {
    if (isDue(checkDueNanos)) {
      checkDueNanos = System.nanoTime() + CHECK_NANOS;
      long pending = store.read(PendingParts::count);
      if (pending >= MAX_PENDING_PARTS || (pending > 0 && isDue(rollUpDueNanos))) {
        rollUp();
      }
    }
    if (isDue(expiryDueNanos)) {
      expire();
    }
  }

  private void rollUp() {
    long startNanos = System.nanoTime();
    store.rollUp();
    long pauseNanos = PAUSE_PER_WORK * (System.nanoTime() - startNanos);
    rollUpDueNanos = startNanos + Math.max(MIN_PAUSE_NANOS, Math.min(MAX_PAUSE_NANOS, pauseNanos));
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
