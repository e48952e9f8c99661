package dev.tachline.sinks.billing;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.billing.BillingCalendar;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.Period;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drafts invoices and closes months. */
public final class Invoicing {
  private final Books books;

  /**
   * A month's invoices, by tenant and currency.
   *
   * @param notes what the reader should know now, which is no part of any invoice
   */
  public record Month(YearMonth month, List<Invoice> invoices, List<String> notes) {}

  public Invoicing(Books books) {
    this.books = books;
  }

  /** The closed invoices as they were stored, and drafts for tenants that have the month open. */
  public Month find(InvoiceQuery query, PipelineState pipeline) {
    return books.read(
        (transaction, terms) -> {
          Drafts drafts = Drafts.read(transaction, terms, query, pipeline.now());
          List<Invoice> open = drafts.invoices();
          List<String> notes = notes(transaction, drafts);
          if (!open.isEmpty()) {
            notes.addAll(Obstacles.find(drafts, open, pipeline).values());
          }
          return month(query, InvoiceTable.find(transaction, query), open, notes);
        });
  }

  /**
   * Numbers and stores the drafts. Closing again gives the same invoices and changes nothing. It
   * holds the store's write lock, so each request is either on these invoices or on later ones.
   *
   * @throws BillingRefusal if an obstacle that is not {@code allowed} stands in the way
   */
  public Month close(InvoiceQuery query, Set<Obstacle> allowed, PipelineState pipeline) {
    return books.write(
        (transaction, terms) -> {
          Drafts drafts = Drafts.read(transaction, terms, query, pipeline.now());
          List<Invoice> open = drafts.invoices();
          List<String> notes = notes(transaction, drafts);
          if (!drafts.isOpen()) {
            notes.add(query.month() + " was closed already. Nothing has changed.");
          } else if (query.tenant() != null && open.isEmpty()) {
            // Most likely a misspelt name, and a closing cannot be undone.
            throw new BillingRefusal(
                "There is nothing to bill %s for in %s, so it was not closed."
                    .formatted(query.tenant(), query.month()));
          } else {
            Set<Obstacle> overridden = requireClosable(drafts, open, allowed, pipeline);
            long closing = ClosingTable.add(transaction, drafts, overridden);
            InvoiceTable.add(transaction, closing, open, terms.settings(), pipeline.now());
          }
          return month(query, InvoiceTable.find(transaction, query), List.of(), notes);
        });
  }

  /** Closed invoices, newest first, from those before the one numbered {@code before}. */
  public List<Invoice> closed(@Nullable String tenant, @Nullable String before, int limit) {
    return books.store().read(transaction -> InvoiceTable.page(transaction, tenant, before, limit));
  }

  private static Set<Obstacle> requireClosable(
      Drafts drafts, List<Invoice> open, Set<Obstacle> allowed, PipelineState pipeline) {
    Period month = requireNonNull(drafts.sweepOf(drafts.query().tenant())).own();
    if (Micros.of(pipeline.now()) < month.fromMicros()) {
      throw new BillingRefusal(month.month() + " has not begun, so it cannot be closed.");
    }
    Map<Obstacle, String> obstacles = Obstacles.find(drafts, open, pipeline);
    Set<Obstacle> found = Set.copyOf(obstacles.keySet());
    obstacles.keySet().removeAll(allowed);
    if (!obstacles.isEmpty()) {
      throw Obstacles.refusal(month.month(), obstacles);
    }
    return found;
  }

  private static List<String> notes(Transaction transaction, Drafts drafts) throws SQLException {
    List<String> notes = new ArrayList<>();
    BillingCalendar.Sweep open = drafts.sweepOf(drafts.query().tenant());
    String losses =
        "SELECT count(*) FROM dead_letters WHERE fault = 'expired' AND received_us >= ?";
    if (open != null && transaction.number(losses, open.own().fromMicros()) > 0) {
      notes.add(
          "Kafka has lost records since this month began, so usage may be missing. tachline dead-letters list --fault expired says when.");
    }
    if (!drafts.owingFromEarlier().isEmpty()) {
      notes.add(
          "An earlier month is still open, with usage or credits of %s. Close it to bill them."
              .formatted(Obstacles.some(drafts.owingFromEarlier())));
    }
    return notes;
  }

  private static Month month(
      InvoiceQuery query, List<Invoice> closed, List<Invoice> open, List<String> notes) {
    List<Invoice> all =
        Stream.concat(closed.stream(), open.stream())
            .sorted(Comparator.comparing(Invoice::tenant).thenComparing(Invoice::currency))
            .toList();
    return new Month(query.month(), all, List.copyOf(notes));
  }
}
