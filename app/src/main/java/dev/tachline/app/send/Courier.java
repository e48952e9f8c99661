package dev.tachline.app.send;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.logging.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Delivers batches, waits out outages for a bounded time, and keeps count. */
final class Courier {
  private static final int SHOWN_REASONS = 100;
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LONGEST_PAUSE_MILLIS = 4000;

  private final Destination destination;
  private final Duration patience;
  private final PrintWriter err;
  private long accepted;
  private long refused;
  private int shownReasons;

  private interface Attempt {
    void run() throws IOException, InterruptedException;
  }

  Courier(Destination destination, Duration patience, PrintWriter err) {
    this.destination = destination;
    this.patience = patience;
    this.err = err;
  }

  long accepted() {
    return accepted;
  }

  /** Events that were valid when read, and that the destination still would not take. */
  long refused() {
    return refused;
  }

  /** Rejections go apart, so that repeating a batch of events does not repeat them. */
  void deliver(Outbox.Batch batch) throws InterruptedException {
    if (!batch.events().isEmpty()) {
      persist(() -> note(destination.events(batch.events()), batch));
    }
    if (!batch.rejections().isEmpty()) {
      persist(() -> destination.rejections(batch.rejections()));
    }
  }

  private void note(Destination.Receipt receipt, Outbox.Batch batch) {
    accepted += receipt.accepted();
    refused += receipt.refused();
    batch.rejections().addAll(receipt.toKeep());
    for (String reason : receipt.reasons()) {
      if (shownReasons < SHOWN_REASONS) {
        shownReasons++;
        err.println(Printable.line(reason));
      }
    }
  }

  private void persist(Attempt attempt) throws InterruptedException {
    long deadlineNanos = System.nanoTime() + patience.toNanos();
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      try {
        attempt.run();
        return;
      } catch (IOException e) {
        String fault = Printable.line(String.valueOf(e.getMessage()));
        long leftMillis = TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
        if (leftMillis <= 0) {
          throw new CommandFailure(
              CommandFailure.FAILED,
              fault
                  + " Gave up with "
                  + accepted
                  + " events sent. It is safe to send the same files again.",
              e);
        }
        if (pause == FIRST_PAUSE_MILLIS) {
          err.println(fault + " Trying again for up to " + patience.toSeconds() + " s.");
        }
        Thread.sleep(Math.min(pause, leftMillis));
      }
    }
  }
}
