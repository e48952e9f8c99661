package dev.tachline.sinks.billing;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How far the pipeline has come, as far as the process that closes a month can tell.
 *
 * @param clock everything sent before it has been read; null if the pipeline never reported
 * @param waitingRecords those in Kafka that this process has yet to work through
 * @param needed the time that the clock must have reached
 */
public record PipelineState(
    Instant now, @Nullable Instant clock, long waitingRecords, Instant needed) {
  private static final Duration FRESH = Duration.ofSeconds(30);

  /** What a busy pipeline always has in hand. */
  private static final long STEADY_RECORDS = 5_000;

  public PipelineState(Instant now, @Nullable Instant clock, long waitingRecords) {
    this(now, clock, waitingRecords, now.minus(FRESH));
  }

  /** The same, where all that was sent before {@code time} must be there. */
  PipelineState needing(Instant time) {
    return new PipelineState(now, clock, waitingRecords, time);
  }

  boolean isStale() {
    return clock == null || clock.isBefore(needed);
  }

  boolean isBacklogged() {
    return waitingRecords > STEADY_RECORDS;
  }

  /** Why usage from before {@code end} may be missing; null if the pipeline has kept up. */
  @Nullable String lag(Instant end) {
    if (clock == null) {
      return "The pipeline has not yet reported to this store.";
    }
    if (isStale() || (clock.isBefore(end) && !now.isBefore(end))) {
      return "The pipeline is stopped or behind: it has read only up to "
          + clock.truncatedTo(ChronoUnit.SECONDS)
          + ".";
    }
    return isBacklogged()
        ? String.format(Locale.ROOT, "The pipeline is %,d records behind.", waitingRecords)
        : null;
  }
}
