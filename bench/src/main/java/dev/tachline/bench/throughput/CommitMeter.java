package dev.tachline.bench.throughput;

import dev.tachline.bench.load.Totals;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Wait;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;

/** Times a process by the offsets that its consumer group commits. */
public final class CommitMeter {
  private static final Duration POLL = Duration.ofMillis(20);

  private CommitMeter() {}

  private record Mark(long events, Duration cpu, long nanos) {}

  /**
   * Returns once {@code finished} says that all output is committed. Call it as soon as the process
   * has been started.
   */
  public static Rate measure(
      Child child, Backlog backlog, String group, Stretch stretch, BooleanSupplier finished) {
    Totals totals = backlog.totals();
    Mark from;
    Mark to = null;
    try (Admin admin = Backlog.admin(backlog.bootstrapServers())) {
      Callable<Long> committed = () -> committed(admin, group, backlog.topics().events());
      from = awaitCommit(child, committed, stretch.fromEvents());
      Output.progress("%s: warm-up is over", backlog.topics().prefix());
      if (stretch.toEvents() < totals.events()) {
        to = awaitCommit(child, committed, Math.max(from.events() + 1, stretch.toEvents()));
      }
    }
    Wait.until(
        child + " to commit its output",
        () -> {
          child.requireAlive();
          return finished.getAsBoolean();
        });
    to = to != null ? to : new Mark(totals.events(), child.cpu(), System.nanoTime());
    long events = Math.min(to.events(), totals.events()) - from.events();
    if (events <= 0) {
      throw new BenchFailure(
          "The warm-up of " + child + " took the whole backlog. Use a larger one.");
    }
    return new Rate(
        (double) totals.outputTokens() * (double) events / (double) totals.events(),
        to.cpu().minus(from.cpu()));
  }

  /** The first commit to reach an offset, with the CPU time as it stood just before it was seen. */
  private static Mark awaitCommit(Child child, Callable<Long> committed, long events) {
    Mark last = new Mark(0, child.cpu(), System.nanoTime());
    long movedNanos = last.nanos();
    try {
      while (System.nanoTime() - movedNanos < Wait.PATIENCE.toNanos()) {
        Mark now = new Mark(committed.call(), child.cpu(), System.nanoTime());
        if (now.events() >= events) {
          return new Mark(now.events(), last.cpu(), last.nanos());
        }
        movedNanos = now.events() > last.events() ? now.nanos() : movedNanos;
        last = now;
        Thread.sleep(POLL.toMillis());
      }
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new BenchFailure("Could not read the offsets of " + child + ".", e);
    }
    throw new BenchFailure(child + " stopped committing after " + last.events() + " events.");
  }

  private static long committed(Admin admin, String group, String topic)
      throws ExecutionException, InterruptedException {
    return admin
        .listConsumerGroupOffsets(group)
        .partitionsToOffsetAndMetadata()
        .get()
        .entrySet()
        .stream()
        .filter(entry -> entry.getKey().topic().equals(topic) && entry.getValue() != null)
        .mapToLong(entry -> entry.getValue().offset())
        .sum();
  }
}
