package dev.tachline.app.serve;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Lasts until a server is asked to stop or a part fails, whichever comes first. */
final class Lifetime {
  private final CompletableFuture<Optional<Fault>> end = new CompletableFuture<>();

  /** What ended a server, and in which part. */
  record Fault(String part, Throwable cause) {}

  void stop() {
    end.complete(Optional.empty());
  }

  void fail(String part, Throwable cause) {
    end.complete(Optional.of(new Fault(part, cause)));
  }

  boolean isOver() {
    return end.isDone();
  }

  Optional<Fault> awaitEnd() {
    return end.join();
  }

  /** Waits that long, or less if the end comes first. Returns whether to go on. */
  boolean pause(Duration time) {
    try {
      end.get(time.toMillis(), TimeUnit.MILLISECONDS);
      return false;
    } catch (TimeoutException e) {
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Waits for a result.
   *
   * @throws CancellationException if the end comes first
   */
  <T> T await(CompletableFuture<T> result) {
    CompletableFuture.anyOf(result, end).join();
    if (isOver()) {
      throw new CancellationException();
    }
    return result.join();
  }
}
