package dev.tachline.app.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.app.api.ServerStatus;
import dev.tachline.app.route.Endpoint;
import dev.tachline.config.Configuration;
import dev.tachline.core.billing.Terms;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.PipelineState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Billing's part in a server. */
public final class Billing {
  private Billing() {}

  /** Puts the configured prices and settings in force. Call it before the sink starts. */
  public static void adopt(Store store, Configuration config) {
    Books books = new Books(store);
    books.adopt(terms(config));
    books.repriceInBackground();
  }

  /** The routes. {@code status} says how far this process is behind. */
  public static List<Endpoint> endpoints(Store store, Supplier<ServerStatus> status) {
    return routes(
        store,
        () -> {
          ServerStatus now = status.get();
          return requireNonNullElse(now.streamsLagRecords(), 0L)
              + requireNonNullElse(now.sinkLagRecords(), 0L);
        });
  }

  static List<Endpoint> routes(Store store, LongSupplier waitingRecords) {
    Books books = new Books(store);
    Supplier<PipelineState> pipeline =
        () -> new PipelineState(Instant.now(), store.status().clock(), waitingRecords.getAsLong());
    List<Endpoint> all =
        new ArrayList<>(List.of(UsageRoute.endpoint(books), ReportRoute.endpoint(books, pipeline)));
    all.addAll(new InvoiceRoutes(books, pipeline).endpoints());
    all.addAll(new CreditRoutes(books).endpoints());
    return all;
  }

  static Terms terms(Configuration config) {
    return Terms.of(config.policy(), config.billing());
  }
}
