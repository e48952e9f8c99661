package dev.tachline.emitter;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tachline.core.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Visits the open requests on a timer and makes their events. It never waits for I/O. */
final class Collector {
  private static final Logger LOG = LoggerFactory.getLogger(Emitter.class);

  /** Finished requests are collected on every tick, so that an end waits less than a batch. */
  private static final int TICKS_IN_BATCH = 5;

  /** A request that its caller forgot to finish must not be kept alive for ever. */
  private static final long MAX_SILENCE_NANOS = HOURS.toNanos(1);

  private final OpenGenerations open;
  private final Consumer<List<Event>> out;
  private final Settings settings;
  private final List<Recording> watched = new ArrayList<>();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "tachline-emitter-collector");
            thread.setDaemon(true);
            return thread;
          });
  private long ticks;

  Collector(OpenGenerations open, Consumer<List<Event>> out, Settings settings) {
    this.open = open;
    this.out = out;
    this.settings = settings;
  }

  void start() {
    long tickNanos = settings.batchInterval().toNanos() / TICKS_IN_BATCH;
    var unused = timer.scheduleWithFixedDelay(this::tick, tickNanos, tickNanos, NANOSECONDS);
  }

  void collectAll() {
    collect(true, false, System.nanoTime());
  }

  void close() {
    timer.shutdown();
    open.close();
    collect(true, true, System.nanoTime());
  }

  synchronized void collect(boolean unfinishedToo, boolean closing, long nowNanos) {
    watched.addAll(open.takeAdmitted());
    int before = watched.size();
    List<Event> events = new ArrayList<>();
    watched.removeIf(
        recording ->
            (unfinishedToo || recording.isFinished())
                && visit(recording, closing, nowNanos, events::add));
    open.released(before - watched.size());
    out.accept(events);
  }

  private void tick() {
    try {
      boolean due = ++ticks % TICKS_IN_BATCH == 0 || open.blocks().isRunningLow();
      collect(due, false, System.nanoTime());
    } catch (RuntimeException | OutOfMemoryError e) {
      // The timer would never run a task again that threw.
      LOG.error("Could not collect events. Trying again.", e);
    }
  }

  /** True if the request need not be visited again. */
  private boolean visit(Recording recording, boolean closing, long nowNanos, Consumer<Event> to) {
    Narrator narrator = recording.narrator();
    boolean letGo = closing || narrator.silenceNanos(nowNanos) > MAX_SILENCE_NANOS;
    Recording.Progress progress = recording.take(letGo);
    boolean done = letGo || progress.result() != null;
    try {
      narrator.tell(progress, letGo, nowNanos, to);
      if (!done) {
        narrator.keepAlive(settings.keepAlive().toNanos(), nowNanos, to);
      }
    } catch (RuntimeException e) {
      LOG.error("Could not make a request's events.", e);
      open.meters().dropped(progress.result() == null ? Kind.TOKENS : Kind.END, Loss.DAMAGED, 1);
    } finally {
      open.blocks().giveBack(progress.timings());
    }
    return done;
  }
}
