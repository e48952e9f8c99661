package dev.tachline.sinks.notify;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a step on a thread of its own. A failure is a wait, and touches nothing else. */
public final class Worker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final Duration WARNING_INTERVAL = Duration.ofMinutes(1);

  /** Long enough for a call that is under way to be answered and noted. */
  private static final Duration FINISH_WAIT = Duration.ofSeconds(2);

  private final String name;
  private final Job job;
  private final Thread thread;
  private volatile boolean closing;

  /** Work that is done a little at a time, always on the same thread. */
  public interface Job {
    void step() throws InterruptedException;

    default void close() {}
  }

  /** The name reads well at the start of a sentence. */
  public Worker(String name, Job job) {
    this.name = name;
    this.job = job;
    this.thread = new Thread(this::run, name);
    thread.setDaemon(true);
  }

  public Worker start() {
    thread.start();
    return this;
  }

  private void run() {
    long warningDueNanos = System.nanoTime();
    try {
      while (!closing) {
        try {
          job.step();
        } catch (RuntimeException e) {
          if (!closing && System.nanoTime() - warningDueNanos >= 0) {
            warningDueNanos = System.nanoTime() + WARNING_INTERVAL.toNanos();
            LOG.warn("{} is waiting, and will resume where it left off. {}", name, e.toString());
          }
          Thread.sleep(closing ? 0 : PAUSE.toMillis());
        }
      }
    } catch (InterruptedException e) {
      LOG.debug("{} was interrupted.", name);
    } finally {
      // Kafka's clients do not close on an interrupted thread.
      Thread.interrupted();
      job.close();
    }
  }

  /** Stops them side by side, so that their waits do not add up. */
  public static void closeAll(List<Worker> workers) {
    workers.forEach(worker -> worker.closing = true);
    try {
      join(workers);
      workers.forEach(worker -> worker.thread.interrupt());
      join(workers);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void join(List<Worker> workers) throws InterruptedException {
    long deadlineNanos = System.nanoTime() + FINISH_WAIT.toNanos();
    for (Worker worker : workers) {
      TimeUnit.NANOSECONDS.timedJoin(worker.thread, deadlineNanos - System.nanoTime());
    }
  }

  @Override
  public void close() {
    closeAll(List.of(this));
  }
}
