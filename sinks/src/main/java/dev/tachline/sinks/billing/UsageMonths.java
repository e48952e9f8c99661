package dev.tachline.sinks.billing;

import dev.tachline.core.billing.BillingCalendar;
import dev.tachline.core.billing.Drafter;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.Period;
import dev.tachline.core.billing.Terms;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The ledger's usage in any range, laid out like invoices but whichever invoice it is on. */
public final class UsageMonths {
  private final Books books;

  /** One tenant's usage in the part of a billing month from {@code from} up to {@code to}. */
  public record Slice(Instant from, Instant to, Invoice usage) {}

  public UsageMonths(Books books) {
    this.books = books;
  }

  /** Oldest first, from one snapshot. The query's step is not used. */
  public List<Slice> read(UsagePages.Query query) {
    return books.read(
        (transaction, terms) -> {
          ZoneId zone = terms.settings().timeZone();
          long end = query.to() == null ? Long.MAX_VALUE : Period.minuteFrom(query.to());
          long start = query.from() == null ? Long.MIN_VALUE : Period.minuteFrom(query.from());
          List<Slice> slices = new ArrayList<>();
          for (Optional<Long> next = firstMinute(transaction, query, start, end);
              next.isPresent();
              next = firstMinute(transaction, query, start, end)) {
            Period month =
                Period.of(YearMonth.from(Micros.toInstant(next.get()).atZone(zone)), zone);
            Instant from = Micros.toInstant(Math.max(start, month.fromMicros()));
            start = Math.min(end, month.toMicros());
            Instant to = Micros.toInstant(start);
            Conditions where =
                UsagePages.within(from, to, query.tenant()).andIfGiven("model = ?", query.model());
            drafts(transaction, terms, month, where)
                .forEach(usage -> slices.add(new Slice(from, to, usage)));
          }
          return slices;
        });
  }

  private static Optional<Long> firstMinute(
      Transaction transaction, UsagePages.Query query, long fromMicros, long toMicros)
      throws SQLException {
    Conditions where =
        new Conditions()
            .andIfGiven("minute_us >= ?", fromMicros)
            .andIfGiven("minute_us < ?", toMicros)
            .andIfGiven("tenant = ?", query.tenant());
    return transaction.first(
        "SELECT min(minute_us) AS minute_us FROM ledger_entries"
            + where.sql()
            + "HAVING count(*) > 0",
        where.values(),
        row -> row.int64("minute_us"));
  }

  private static List<Invoice> drafts(
      Transaction transaction, Terms terms, Period month, Conditions where) throws SQLException {
    BillingCalendar.Sweep sweep = new BillingCalendar.Sweep(List.of(month), month.toMicros());
    Map<String, Drafter> drafters = new TreeMap<>();
    for (Usage usage : UsageColumns.sums(transaction, where)) {
      drafters
          .computeIfAbsent(
              usage.kind().tenant(), tenant -> new Drafter(tenant, sweep, false, terms))
          .add(month.month(), usage);
    }
    return drafters.values().stream().flatMap(drafter -> drafter.drafts().stream()).toList();
  }
}
