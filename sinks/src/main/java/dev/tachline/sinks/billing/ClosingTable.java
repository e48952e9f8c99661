package dev.tachline.sinks.billing;

import dev.tachline.core.billing.BillingCalendar;
import dev.tachline.core.billing.Calendars;
import dev.tachline.core.billing.Closing;
import dev.tachline.core.billing.Period;
import dev.tachline.core.billing.Terms;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which months have been closed, for whom, and how far the store had come. */
final class ClosingTable {
  private ClosingTable() {}

  static Calendars calendars(Transaction transaction, Terms terms) throws SQLException {
    List<Closing> closings =
        transaction.list(
            "SELECT * FROM closings ORDER BY id",
            List.of(),
            row ->
                new Closing(
                    row.int64("id"),
                    row.optionalText("tenant"),
                    new Period(
                        YearMonth.parse(row.text("billing_month")),
                        row.int64("from_us"),
                        row.int64("to_us")),
                    row.optionalInt64("until_us"),
                    row.int64("through_sequence")));
    return new Calendars(closings, terms.settings().timeZone());
  }

  /** Records a closing, marks the usage that it takes, and returns its id. */
  static long add(Transaction transaction, Drafts drafts, Set<Obstacle> overridden)
      throws SQLException {
    InvoiceQuery query = drafts.query();
    Period period = Period.of(query.month(), drafts.terms().settings().timeZone());
    long id = transaction.number("SELECT max(id) FROM closings") + 1;
    transaction.update(
        "INSERT INTO closings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        id,
        transaction.nowMicros(),
        query.tenant(),
        query.month().toString(),
        period.fromMicros(),
        period.toMicros(),
        drafts.untilMicros(),
        transaction.number("SELECT taken FROM request_sequence"),
        overridden.stream().map(Obstacle::key).sorted().collect(Collectors.joining(",")));
    Postings.fold(transaction);
    Set<String> apart =
        query.tenant() == null ? drafts.calendars().tenantsWithTheirOwn() : Set.of(query.tenant());
    for (String tenant : apart) {
      mark(transaction, id, drafts.sweepOf(tenant), "tenant = ?", tenant);
    }
    if (query.tenant() == null) {
      mark(transaction, id, drafts.sweepOf(null), "NOT (tenant = ANY(?))", apart);
    }
    return id;
  }

  private static void mark(
      Transaction transaction,
      long id,
      BillingCalendar.@Nullable Sweep sweep,
      String whose,
      Object value)
      throws SQLException {
    if (sweep != null) {
      transaction.update(
          "UPDATE ledger SET closing = ? WHERE closing IS NULL AND minute_us >= ? AND minute_us < ? AND "
              + whose,
          id,
          sweep.fromMicros(),
          sweep.untilMicros(),
          value);
    }
  }
}
