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
import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Row;
import dev.tachline.sinks.sql.Transaction;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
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
  private final List<Invoice> invoices;
  private final Map<Priced, List<Share>> shares = new HashMap<>();

  private record Priced(YearMonth month, String model, @Nullable Price price) {}

  /** Where one class of a request's tokens went. Unpriced ones are on no line. */
  private record Share(Invoice invoice, TokenClass tokenClass, @Nullable InvoiceLine line) {}

  BackingWalk(String tenant, Drafts drafts, List<Invoice> invoices) {
    this.tenant = tenant;
    calendar = drafts.calendars().of(tenant);
    sweep = calendar.sweep(drafts.query().month(), drafts.untilMicros());
    closing = calendar.closingOf(drafts.query().month());
    this.invoices = invoices;
  }

  void walk(Transaction transaction, Consumer<Backing> rows) throws SQLException {
    Conditions where =
        new Conditions()
            .and("billable")
            .andIfGiven("tenant = ?", tenant)
            .andIfGiven("finish_us >= ?", sweep.fromMicros())
            .andIfGiven("finish_us < ?", sweep.untilMicros());
    String order = "ORDER BY finish_us, request_id, from_sequence";
    transaction.query(
        CURRENT + where.sql() + order,
        where.values(),
        row -> {
          if (isOurs(row, "from_sequence")) {
            emit(row, 1, rows);
          }
        });
    transaction.query(
        SUPERSEDED + where.sql() + order,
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
    Price price = kind.charge().price();
    if (price == null && sign < 0) {
      return;
    }
    TokenCounts counts = BillingColumns.readTokens(row);
    String requestId = row.text("request_id");
    long finishMicros = row.int64("finish_us");
    Instant finish = Micros.toInstant(finishMicros);
    Priced priced = new Priced(sweep.monthOf(finishMicros), kind.model(), price);
    for (Share share : shares.computeIfAbsent(priced, this::sharesOf)) {
      long tokens = sign * share.tokenClass().of(counts);
      InvoiceLine line = share.line();
      BigDecimal rate = line == null ? null : line.ratePerMillion();
      if (tokens != 0) {
        rows.accept(
            new Backing(
                share.invoice().number(),
                line == null ? null : line.line(),
                tenant,
                requestId,
                finish,
                kind.model(),
                kind.status(),
                kind.estimated(),
                price == null ? null : price.rule(),
                price == null ? null : price.tierAboveInputTokens(),
                share.tokenClass(),
                tokens,
                rate,
                rate == null ? null : Money.cost(tokens, rate),
                share.invoice().currency()));
      }
    }
  }

  private List<Share> sharesOf(Priced priced) {
    Price price = priced.price();
    List<Share> found = new ArrayList<>();
    for (Invoice invoice : invoices) {
      for (TokenClass tokenClass : TokenClass.values()) {
        if (price == null && !invoice.unpriced().isEmpty()) {
          found.add(new Share(invoice, tokenClass, null));
        } else if (price != null && price.currency().equals(invoice.currency())) {
          LineKey key = LineKey.of(priced.month(), priced.model(), price, tokenClass);
          invoice.lines().stream()
              .filter(
                  line -> line.kind() != InvoiceLine.Kind.CREDIT && LineKey.of(line).equals(key))
              .forEach(line -> found.add(new Share(invoice, tokenClass, line)));
        }
      }
    }
    return found;
  }
}
