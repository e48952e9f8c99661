package dev.tachline.app.serve;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One piece of a server. Each starts on its own thread and waits there for those that it needs, so
 * that all start as early as they can. A part that was never begun is not in this process.
 */
final class Part<T> {
  private static final Logger LOG = LoggerFactory.getLogger(Part.class);

  private final String name;
  private final Lifetime lifetime;
  private final Consumer<T> closer;
  private final CompletableFuture<T> started = new CompletableFuture<>();
  private volatile boolean begun;

  /** The name reads well after "the". */
  Part(String name, Lifetime lifetime, Consumer<T> closer) {
    this.name = name;
    this.lifetime = lifetime;
    this.closer = closer;
  }

  /** Returns at once. If {@code start} throws, the server ends. */
  void begin(Supplier<T> start) {
    begun = true;
    spawn(
        "start",
        () -> {
          try {
            started.complete(start.get());
            LOG.info("Started: {}", name);
          } catch (Throwable e) {
            lifetime.fail(name, e);
            started.completeExceptionally(e);
          }
        });
  }

  /** Ends the server if the part stops with a fault later on. */
  void failWith(CompletableFuture<Void> stopped) {
    // The action cannot fail, so there is nothing to learn from its result.
    var unused =
        stopped.whenComplete(
            (none, fault) -> {
              if (fault != null) {
                lifetime.fail(name, fault);
              }
            });
  }

  /** Waits until it has started. Throws if the server ends first. */
  T await() {
    return lifetime.await(started);
  }

  Optional<T> ifStarted() {
    return started.isDone() && !started.isCompletedExceptionally()
        ? Optional.of(started.join())
        : Optional.empty();
  }

  /** Why the server is not ready, if that is because this part is on its way. */
  Optional<String> delay() {
    return begun && !started.isDone()
        ? Optional.of("The " + name + " has not started yet.")
        : Optional.empty();
  }

  /** Stops parts side by side, and goes on without any that takes longer than the limit. */
  static void stop(Duration limit, Part<?>... parts) {
    long deadlineNanos = System.nanoTime() + limit.toNanos();
    List<Thread> stopping =
        Arrays.stream(parts).map(part -> part.spawn("stop", part::closeOnceStarted)).toList();
    for (int i = 0; i < parts.length; i++) {
      try {
        TimeUnit.NANOSECONDS.timedJoin(stopping.get(i), deadlineNanos - System.nanoTime());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
      if (stopping.get(i).isAlive()) {
        LOG.warn(
            "The {} did not stop within {} s. The next start takes up its work.",
            parts[i].name,
            limit.toSeconds());
      }
    }
  }

  /** A start is never interrupted, as that would close the files that it is writing. */
  private void closeOnceStarted() {
    if (!begun || !started.handle((part, fault) -> fault == null).join()) {
      return;
    }
    try {
      closer.accept(started.join());
      LOG.info("Stopped: {}", name);
    } catch (RuntimeException e) {
      LOG.warn("The {} did not stop cleanly.", name, e);
    }
  }

  private Thread spawn(String verb, Runnable work) {
    Thread thread = new Thread(work, verb + " " + name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
