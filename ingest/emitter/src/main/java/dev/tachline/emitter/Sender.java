package dev.tachline.emitter;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tachline.core.event.Event;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The thread that does all I/O. What is on disk is always older than what is in memory and goes
 * first, so a request's chunks never come after the pipeline has stopped waiting for them.
 */
final class Sender {
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 3000;

  /** After the time for sending is up, the time for writing the rest to the spool. */
  private static final long GRACE_MILLIS = 5000;

  private final Backlog backlog;
  private final Transport transport;
  private final @Nullable Spool spool;
  private final Meters meters;
  private final TroubleLog log;
  private final Thread thread = new Thread(this::run, "tachline-emitter-sender");
  private final Semaphore hurry = new Semaphore(0);
  private List<Event> inHand = List.of();
  private long pauseMillis = FIRST_PAUSE_MILLIS;
  private volatile boolean closing;
  private volatile boolean outOfTime;

  Sender(Backlog backlog, Transport transport, @Nullable Spool spool, Meters meters) {
    this.backlog = backlog;
    this.transport = transport;
    this.spool = spool;
    this.meters = meters;
    this.log = new TroubleLog(meters);
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  boolean awaitIdle(Duration timeout) {
    try {
      return backlog.awaitIdle(timeout);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Runs its course on an interrupted thread too, which is how servers often shut down. */
  void close(Duration timeout) {
    closing = true;
    backlog.close();
    hurry.release();
    boolean interrupted = Thread.interrupted();
    interrupted |= join(timeout);
    outOfTime = true;
    thread.interrupt();
    if (join(Duration.ofMillis(GRACE_MILLIS)) || interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean join(Duration timeout) {
    try {
      NANOSECONDS.timedJoin(thread, timeout.toNanos());
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  private void run() {
    try {
      while (!outOfTime && (hasOldEvents() || backlog.awaitEvents())) {
        if (!trySending()) {
          if (spill() && closing) {
            break;
          }
          pause();
        }
        log.drops();
      }
    } catch (InterruptedException timeIsUp) {
      outOfTime = true;
    } finally {
      putAway();
    }
  }

  private boolean hasOldEvents() {
    return !inHand.isEmpty() || (spool != null && !spool.isEmpty());
  }

  private boolean trySending() throws InterruptedException {
    try {
      if (spool != null && !spool.isEmpty()) {
        if (backlog.isHalfFull()) {
          spill();
        }
        deliver(spool.oldest());
        spool.removeOldest();
      } else {
        inHand = inHand.isEmpty() ? backlog.take() : inHand;
        deliver(inHand);
        inHand = List.of();
      }
      pauseMillis = FIRST_PAUSE_MILLIS;
      return true;
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
      if (!outOfTime) {
        meters.failed();
        log.cannotSend(e);
      }
      return false;
    }
  }

  private void deliver(List<Event> batch) throws IOException, InterruptedException {
    if (!batch.isEmpty()) {
      Transport.Refusals refusals = transport.send(batch);
      meters.delivered(batch.size(), refusals.events());
      log.sent(refusals);
    }
  }

  /** Moves what is in memory to disk, and says whether it is all there. */
  private boolean spill() {
    if (spool == null) {
      return false;
    }
    try {
      do {
        spool.append(inHand);
        inHand = backlog.take();
      } while (!inHand.isEmpty());
      spool.sync();
      return true;
    } catch (IOException e) {
      log.cannotSpool(e);
      return false;
    }
  }

  private void pause() throws InterruptedException {
    long millis = ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis + 1);
    boolean hurried = hurry.tryAcquire(millis, MILLISECONDS);
    pauseMillis = hurried ? FIRST_PAUSE_MILLIS : Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
  }

  private void putAway() {
    Thread.interrupted();
    spill();
    do {
      inHand.forEach(event -> meters.dropped(Kind.of(event), Loss.CLOSED, 1));
      inHand = backlog.take();
    } while (!inHand.isEmpty());
    if (spool != null) {
      spool.close();
    }
    transport.close();
  }
}
