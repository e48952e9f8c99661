package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Terms;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoreException;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A store's billing: which terms are in force, and transactions in which all is priced by them. */
public final class Books {
  private static final Logger LOG = LoggerFactory.getLogger(Books.class);
  private static final Duration READER_PATIENCE = Duration.ofSeconds(30);
  private static final Duration RETRY = Duration.ofSeconds(5);

  private final Store store;
  private final @Nullable Terms supposed;
  private final StoredTerms terms = new StoredTerms();

  /** Work on books that are wholly priced by {@code terms}. */
  interface Work<T> {
    T run(Transaction transaction, Terms terms) throws SQLException;
  }

  public Books(Store store) {
    this(store, null);
  }

  private Books(Store store, @Nullable Terms supposed) {
    this.store = store;
    this.supposed = supposed;
  }

  /**
   * Books that read as they would with other terms, which are not put in force. Each read holds up
   * writers.
   */
  public Books supposing(Terms configured) {
    return new Books(store, configured);
  }

  public Terms terms() {
    Terms stored = store.read(transaction -> terms.read(transaction).terms());
    return supposed == null ? stored : supposed.after(stored);
  }

  /**
   * Puts terms in force. If their prices differ, all that is not invoiced is due for re-pricing.
   *
   * @return what that changes for usage that is already stored
   */
  public Optional<String> adopt(Terms configured) {
    return store.write(transaction -> adopt(transaction, terms, configured));
  }

  /**
   * As {@link #adopt}, for a process that has reloaded. Its billing settings and currency are those
   * that it started with, and another may have stored newer ones since. So those stay, and so do
   * rates in another currency than its own.
   */
  public Optional<String> adoptReloaded(Terms reloaded) {
    return store.write(
        transaction -> {
          Terms stored = terms.read(transaction).terms();
          boolean ownCurrency =
              stored.rules().isEmpty() || stored.currency().equals(reloaded.currency());
          Terms priced = ownCurrency ? reloaded : stored;
          return adopt(
              transaction,
              terms,
              new Terms(
                  stored.settings(), priced.currency(), priced.rules(), reloaded.objectives()));
        });
  }

  /** Does whatever re-pricing is due, and returns how many requests that changed. */
  public long reprice() {
    return reprice(ChronoUnit.CENTURIES.getDuration());
  }

  /** Re-prices while the caller goes on. What is left at exit is done after the next start. */
  public void repriceInBackground() {
    Thread thread = new Thread(this::repriceThroughOutages, "tachline-repricing");
    thread.setDaemon(true);
    thread.start();
  }

  Store store() {
    return store;
  }

  <T> T read(Work<T> work) {
    if (supposed != null) {
      return rehearse(supposed, work);
    }
    reprice(READER_PATIENCE);
    return store.read(transaction -> run(transaction, work));
  }

  <T> T write(Work<T> work) {
    reprice(READER_PATIENCE);
    return store.write(transaction -> run(transaction, work));
  }

  private static Optional<String> adopt(
      Transaction transaction, StoredTerms terms, Terms configured) throws SQLException {
    StoredTerms.Version old = terms.read(transaction);
    Terms next = configured.after(old.terms());
    if (!next.equals(old.terms())) {
      StoredTerms.add(transaction, old.number() + 1, next);
    }
    if (!next.pricesLike(old.terms())) {
      Repricing.begin(transaction);
    }
    return Optional.ofNullable(TermsChange.between(old.terms(), next));
  }

  private <T> T rehearse(Terms configured, Work<T> work) {
    // Apart, so that a version that is never committed is not remembered.
    StoredTerms trial = new StoredTerms();
    return store.rehearse(
        transaction -> {
          adopt(transaction, trial, configured);
          while (Repricing.isUnderWay(transaction)) {
            Repricing.step(transaction, trial.read(transaction));
          }
          return work.run(transaction, trial.read(transaction).terms());
        });
  }

  private <T> T run(Transaction transaction, Work<T> work) throws SQLException {
    if (Repricing.isUnderWay(transaction)) {
      throw new BillingRefusal(
          "The prices have changed, and stored requests are still being re-priced. Try again in a minute.");
    }
    return work.run(transaction, terms.read(transaction).terms());
  }

  private long reprice(Duration patience) {
    long changed = 0;
    long startNanos = System.nanoTime();
    while (store.read(Repricing::isUnderWay)
        && Duration.ofNanos(System.nanoTime() - startNanos).compareTo(patience) < 0) {
      changed += store.write(transaction -> Repricing.step(transaction, terms.read(transaction)));
    }
    return changed;
  }

  private void repriceThroughOutages() {
    while (true) {
      try {
        long changed = reprice();
        if (changed > 0) {
          LOG.warn(
              "The prices have changed. Re-priced {} requests that were not invoiced.", changed);
        }
        return;
      } catch (StoreException e) {
        LOG.warn("Re-pricing waits for the database. {}", e.getMessage());
      }
      try {
        Thread.sleep(RETRY.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }
}
