package dev.tachline.sinks.billing;

import dev.tachline.core.billing.BillingCalendar;
import dev.tachline.core.billing.Closing;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.InvoiceLine;
import dev.tachline.core.billing.LineKey;
import dev.tachline.core.billing.Money;
import dev.tachline.core.billing.TokenClass;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.BillingColumns;
import dev.tachline.sinks.sql.Row;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the requests on one tenant's invoices for a month, by when they finished and were stored.
 */
final class BackingWalk {
  private static final String COLUMNS =
      "request_id, finish_us, " + UsageColumns.KIND + ", " + UsageColumns.TOKENS;
  private static final String CURRENT =
      "SELECT coalesce(late.since, requests.sequence) AS from_sequence, "
          + COLUMNS
          + " FROM requests LEFT JOIN (SELECT sequence, max(until_sequence) AS since"
          + " FROM superseded_requests GROUP BY sequence) AS late"
          + " ON late.sequence = requests.sequence";
  private static final String SUPERSEDED =
      "SELECT from_sequence, until_sequence, " + COLUMNS + " FROM superseded_requests";

  private final String tenant;
  private final BillingCalendar calendar;
  private final BillingCalendar.Sweep sweep;
  private final @Nullable Closing closing;
  private final Map<Place, Line> lines = new HashMap<>();
  private final @Nullable Invoice withUnpriced;

  private record Place(String currency, LineKey key) {}

  private record Line(Invoice invoice, int number) {}

  BackingWalk(String tenant, Drafts drafts, List<Invoice> invoices) {
    this.tenant = tenant;
    calendar = drafts.calendars().of(tenant);
    sweep = calendar.sweep(drafts.query().month(), drafts.untilMicros());
    closing = calendar.closingOf(drafts.query().month());
    withUnpriced =
        invoices.stream().filter(each -> !each.unpriced().isEmpty()).findAny().orElse(null);
    for (Invoice invoice : invoices) {
      for (InvoiceLine line : invoice.lines()) {
        if (line.kind() != InvoiceLine.Kind.CREDIT) {
          lines.put(
              new Place(invoice.currency(), LineKey.of(line)), new Line(invoice, line.line()));
        }
      }
    }
  }

  void walk(Transaction transaction, Consumer<Backing> rows) throws SQLException {
    Where where =
        new Where("billable")
            .and("tenant = ?", tenant)
            .and("finish_us >= ?", sweep.fromMicros())
            .and("finish_us < ?", sweep.untilMicros());
    String order = "ORDER BY finish_us, request_id, from_sequence";
    transaction.query(
        CURRENT + where + order,
        where.values(),
        row -> {
          if (isOurs(row, "from_sequence")) {
            emit(row, 1, rows);
          }
        });
    transaction.query(
        SUPERSEDED + where + order,
        where.values(),
        row -> {
          if (isOurs(row, "from_sequence")) {
            emit(row, 1, rows);
          } else if (isOurs(row, "until_sequence")) {
            emit(row, -1, rows);
          }
        });
  }

  /** On a draft, the requests are those that no closing has taken. */
  private boolean isOurs(Row row, String sequence) throws SQLException {
    return Objects.equals(closing, calendar.closingOf(row.int64(sequence), row.int64("finish_us")));
  }

  private void emit(Row row, int sign, Consumer<Backing> rows) throws SQLException {
    Usage.Kind kind = UsageColumns.readKind(row);
    TokenCounts counts = BillingColumns.readTokens(row);
    long finish = row.int64("finish_us");
    Price price = kind.charge().price();
    for (TokenClass tokenClass : TokenClass.values()) {
      long tokens = sign * tokenClass.of(counts);
      LineKey key =
          price == null ? null : LineKey.of(sweep.monthOf(finish), kind.model(), price, tokenClass);
      Line line = price == null || key == null ? null : lines.get(new Place(price.currency(), key));
      Invoice invoice =
          line != null ? line.invoice() : price == null && sign > 0 ? withUnpriced : null;
      if (invoice != null && tokens != 0) {
        rows.accept(
            new Backing(
                invoice.number(),
                line == null ? null : line.number(),
                tenant,
                row.text("request_id"),
                Micros.toInstant(finish),
                kind.model(),
                kind.status(),
                kind.estimated(),
                key == null ? null : key.priceRule(),
                key == null ? null : key.tierAboveInputTokens(),
                tokenClass,
                tokens,
                key == null ? null : key.ratePerMillion(),
                key == null ? null : Money.cost(tokens, key.ratePerMillion()),
                invoice.currency()));
      }
    }
  }
}
