package dev.tachline.streams;

import java.time.Duration;

/** Spaces out the tries of costly work that keeps failing, twice as far each time. */
final class Backoff {
  private static final long FIRST_NANOS = Duration.ofSeconds(5).toNanos();
  private static final long LONGEST_NANOS = Duration.ofHours(1).toNanos();

  private long waitNanos;
  private long failedNanos;

  boolean allows(long nowNanos) {
    return waitNanos == 0 || nowNanos - failedNanos >= waitNanos;
  }

  void failed(long nowNanos) {
    waitNanos = Math.min(LONGEST_NANOS, Math.max(FIRST_NANOS, 2 * waitNanos));
    failedNanos = nowNanos;
  }

  void succeeded() {
    waitNanos = 0;
  }
}
