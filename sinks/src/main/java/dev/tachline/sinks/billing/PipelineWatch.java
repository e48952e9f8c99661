package dev.tachline.sinks.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.sinks.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongSupplier;

/** Finds out whether all that was sent has been stored. */
public final class PipelineWatch {
  private static final Duration POLL = Duration.ofMillis(100);

  private final Store store;
  private final LongSupplier waitingRecords;

  /** {@code waitingRecords} gives the backlog in Kafka, as far as this process knows it. */
  public PipelineWatch(Store store, LongSupplier waitingRecords) {
    this.store = store;
    this.waitingRecords = waitingRecords;
  }

  public PipelineState now() {
    Instant now = Instant.now();
    return isAtRest()
        ? new PipelineState(now, now, 0)
        : new PipelineState(now, store.totals().clock(), waitingRecords.getAsLong());
  }

  /** Gives what was sent just now the time to be stored. If it is not, the state says so. */
  public PipelineState settled(Duration patience) {
    PipelineState first = now();
    // One that has never reported may have only just started.
    if (isAtRest() || (first.isStale() && first.clock() != null)) {
      return first;
    }
    awaitStored(first.now(), patience);
    return now().needing(first.now());
  }

  /** For a server that takes no more input, and whose broker stops with it. */
  public void restIfCaughtUp(Duration patience) {
    if (awaitStored(Instant.now(), patience) && !now().isBacklogged()) {
      store.write(
          transaction ->
              transaction.update("INSERT INTO pipeline_rest VALUES (?)", transaction.nowMicros()));
    }
  }

  /** For a server that starts. */
  public void wake() {
    store.write(transaction -> transaction.update("DELETE FROM pipeline_rest"));
  }

  private boolean isAtRest() {
    return store.read(transaction -> transaction.number("SELECT count(*) FROM pipeline_rest")) > 0;
  }

  /**
   * The clock has a topic of its own and can be one batch ahead of the requests, hence the second
   * wait.
   */
  private boolean awaitStored(Instant time, Duration patience) {
    long endNanos = System.nanoTime() + patience.toNanos();
    return awaitClock(time, endNanos) && awaitClock(clock(), endNanos);
  }

  private Instant clock() {
    return requireNonNullElse(store.totals().clock(), Instant.MIN);
  }

  private boolean awaitClock(Instant time, long endNanos) {
    try {
      while (!clock().isAfter(time)) {
        if (System.nanoTime() - endNanos >= 0) {
          return false;
        }
        Thread.sleep(POLL.toMillis());
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
