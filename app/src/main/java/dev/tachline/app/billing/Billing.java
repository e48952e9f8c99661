package dev.tachline.app.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.app.api.ServerStatus;
import dev.tachline.app.route.Endpoint;
import dev.tachline.config.Configuration;
import dev.tachline.core.billing.Terms;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoreException;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.PipelineWatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Billing's part in a server. */
public final class Billing {
  private static final Logger LOG = LoggerFactory.getLogger(Billing.class);
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

  private Billing() {}

  /**
   * Puts the configured prices and settings in force, and says what that changes. Call it before
   * the sink starts.
   */
  public static void adopt(Store store, Configuration config) {
    new PipelineWatch(store, () -> 0).wake();
    store.expectWindowsOf(config.policy());
    Books books = new Books(store);
    books.adopt(terms(config)).ifPresent(change -> LOG.warn("{}", warningOf(change)));
    if (terms(config).rules().isEmpty() && !books.terms().rules().isEmpty()) {
      LOG.warn(
          "This start was given no price rules, so the stored ones stay in force. Check --config.");
    }
    books.repriceInBackground();
  }

  /** Puts reloaded prices and objectives in force. The sink may be running. */
  public static void adoptTerms(Store store, Configuration config) {
    Books books = new Books(store);
    books.adoptReloaded(terms(config)).ifPresent(change -> LOG.warn("{}", warningOf(change)));
    if (!terms(config).rules().isEmpty()
        && !books.terms().currency().equals(terms(config).currency())) {
      LOG.warn(
          "The store's prices are in another currency than this process's, and stay in force. Restart it.");
    }
    books.repriceInBackground();
  }

  static String warningOf(String change) {
    return "The billing terms have changed ("
        + change
        + "). They now apply to all usage that is not yet invoiced. Putting the earlier"
        + " configuration back prices it again, but usage that no rule then matches keeps the price"
        + " that it has now. Give such usage a rule, with rates of 0 if need be.";
  }

  /**
   * Lets a server with its own broker store the last that it took, so that a month can be closed in
   * its folder.
   */
  public static void rest(Store store, Supplier<ServerStatus> status) {
    try {
      watch(store, status).restIfCaughtUp(STOP_PATIENCE);
    } catch (StoreException e) {
      LOG.info("The store was not marked as caught up.", e);
    }
  }

  /** The routes. {@code status} says how far this process is behind. */
  public static List<Endpoint> endpoints(Store store, Supplier<ServerStatus> status) {
    return routes(new Books(store), watch(store, status));
  }

  private static PipelineWatch watch(Store store, Supplier<ServerStatus> status) {
    return new PipelineWatch(
        store,
        () -> {
          ServerStatus now = status.get();
          return requireNonNullElse(now.streamsLagRecords(), 0L)
              + requireNonNullElse(now.sinkLagRecords(), 0L);
        });
  }

  static List<Endpoint> routes(Books books, PipelineWatch pipeline) {
    List<Endpoint> all =
        new ArrayList<>(
            List.of(UsageRoute.endpoint(books), ReportRoute.endpoint(books, pipeline::now)));
    all.addAll(new InvoiceRoutes(books, pipeline).endpoints());
    all.addAll(new CreditRoutes(books).endpoints());
    all.addAll(new EraseRoutes(books, pipeline).endpoints());
    return all;
  }

  static Terms terms(Configuration config) {
    return Terms.of(config.policy(), config.billing());
  }
}
