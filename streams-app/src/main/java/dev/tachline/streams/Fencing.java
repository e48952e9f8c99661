package dev.tachline.streams;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Tells why Kafka says that another consumer has this instance's id. Brokers that come back from an
 * outage can say so by mistake, and joining again ends it. A process on a copy of the data folder
 * takes the id back each time.
 */
final class Fencing {
  private static final long PAUSE_NANOS = Duration.ofMinutes(1).toNanos();
  private static final long PATIENCE_NANOS = Duration.ofMinutes(2).toNanos();

  private long firstNanos;
  private @Nullable Long lastNanos;

  /** Notes that a thread was fenced, and says whether that has gone on too long for a mistake. */
  synchronized boolean showsRival(long nowNanos) {
    if (lastNanos == null || nowNanos - lastNanos > PAUSE_NANOS) {
      firstNanos = nowNanos;
    }
    lastNanos = nowNanos;
    return nowNanos - firstNanos > PATIENCE_NANOS;
  }
}
