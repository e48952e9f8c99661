package dev.tachline.app.serve;

import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.sinks.StoreException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.RetriableException;

/** Repeats a step of the start for as long as Kafka, the registry or the database is away. */
record Patience(Lifetime lifetime, Duration interval, Consumer<String> say) {
  /**
   * Runs a step that is safe to repeat.
   *
   * @throws CancellationException if the server stops first
   */
  <T> T get(Supplier<T> step) {
    Set<String> said = new HashSet<>();
    do {
      try {
        return step.get();
      } catch (RuntimeException e) {
        String awaited = whatIsAway(e).orElseThrow(() -> e);
        if (said.add(awaited)) {
          say.accept("Waiting for " + awaited + ". " + e.getMessage());
        }
      }
    } while (lifetime.pause(interval));
    throw new CancellationException();
  }

  void run(Runnable step) {
    get(
        () -> {
          step.run();
          return true;
        });
  }

  private static Optional<String> whatIsAway(RuntimeException fault) {
    if (fault instanceof RegistryUnavailableException) {
      return Optional.of("the schema registry");
    }
    if (fault instanceof StoreException refused && refused.isOutage()) {
      return Optional.of("the database");
    }
    return fault.getCause() instanceof RetriableException ? Optional.of("Kafka") : Optional.empty();
  }
}
