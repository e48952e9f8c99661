package dev.tachline.app.serve;

import dev.tachline.config.Configuration;
import dev.tachline.core.billing.Terms;
import dev.tachline.sinks.StoreException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries reloaded prices and objectives into the store. It works on other threads, so that a
 * database that is away holds up no later reload, which may revoke a key.
 */
final class TermsKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(TermsKeeper.class);
  private static final Duration RETRY = Duration.ofMillis(500);
  private static final Duration WAIT = Duration.ofSeconds(3);

  private final Supplier<Configuration> config;
  private final Consumer<Configuration> store;
  private final Lifetime lifetime;
  private Terms stored;

  /** {@code store} has already been given {@code first}. */
  TermsKeeper(
      Configuration first,
      Supplier<Configuration> config,
      Consumer<Configuration> store,
      Lifetime lifetime) {
    this.config = config;
    this.store = store;
    this.lifetime = lifetime;
    this.stored = termsOf(first);
  }

  /**
   * Returns once the store has the terms in force, or after a few seconds while it goes on trying.
   */
  void catchUp() {
    Thread thread = new Thread(this::keepTrying, "tachline-terms");
    thread.setDaemon(true);
    thread.start();
    try {
      thread.join(WAIT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void keepTrying() {
    boolean said = false;
    do {
      Configuration now = config.get();
      try {
        // Terms that did not change here would undo what another process has reloaded sooner.
        // A write that failed may still have been committed, so after one they are always stored.
        if (said || !termsOf(now).equals(stored)) {
          store.accept(now);
          stored = termsOf(now);
        }
        return;
      } catch (StoreException e) {
        if (!said) {
          LOG.warn("The reloaded prices wait for the database. {}", e.getMessage());
          said = true;
        }
      }
    } while (lifetime.pause(RETRY));
  }

  private static Terms termsOf(Configuration config) {
    return Terms.of(config.policy(), config.billing());
  }
}
