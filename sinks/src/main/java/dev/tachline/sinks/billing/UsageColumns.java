package dev.tachline.sinks.billing;

import dev.tachline.core.billing.TokenClass;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Price;
import dev.tachline.sinks.BillingColumns;
import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Row;
import dev.tachline.sinks.sql.RowWriter;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Usage as columns. */
final class UsageColumns {
  static final String PRICE =
      "price_rule, tier_above_input_tokens, currency, input_rate, cached_input_rate,"
          + " cache_write_rate, output_rate, reasoning_rate";
  static final String KIND = "tenant, model, status, slo, estimated, billable, " + PRICE;
  static final String TOKENS =
      "input_tokens, cached_input_tokens, cache_write_tokens, output_tokens, reasoning_tokens";

  private static final List<String> COUNTS =
      List.of(("requests, " + TOKENS + ", eligible, good, good_output_tokens").split(", ", -1));

  static final String SUMS =
      COUNTS.stream()
          .map(name -> "CAST(sum(" + name + ") AS BIGINT) AS " + name)
          .collect(Collectors.joining(", "));

  /** Leaves out a group in which everything was taken back. */
  static final String UNLESS_CANCELLED_OUT =
      COUNTS.stream()
          .map(name -> "sum(" + name + ") <> 0")
          .collect(Collectors.joining(" OR ", " HAVING ", " "));

  private UsageColumns() {}

  static void writeKind(RowWriter row, Usage.Kind kind) throws SQLException {
    row.text(kind.tenant()).text(kind.model()).text(kind.status().key()).text(kind.slo());
    row.bool(kind.estimated()).bool(kind.charge().billable());
    Price price = kind.charge().price();
    row.text(price == null ? null : price.rule());
    row.int64(price == null ? null : price.tierAboveInputTokens());
    row.text(price == null ? null : price.currency());
    for (TokenClass tokenClass : TokenClass.values()) {
      row.money(price == null ? null : tokenClass.rate(price.perMillion()));
    }
  }

  static void write(RowWriter row, Usage usage) throws SQLException {
    writeKind(row, usage.kind());
    BillingColumns.writeTokens(row.int64(usage.requests()), usage.tokens());
    row.int64(usage.eligible()).int64(usage.good()).int64(usage.goodOutputTokens());
  }

  static Usage.Kind readKind(Row row) throws SQLException {
    return new Usage.Kind(
        row.text("tenant"),
        row.text("model"),
        Status.fromKey(row.text("status")).orElseThrow(),
        row.text("slo"),
        row.bool("estimated"),
        BillingColumns.readCharge(row));
  }

  static Usage read(Row row) throws SQLException {
    return new Usage(
        readKind(row),
        row.int64("requests"),
        BillingColumns.readTokens(row),
        row.int64("eligible"),
        row.int64("good"),
        row.int64("good_output_tokens"));
  }

  /** The ledger's selected rows, summed by kind. */
  static List<Usage> sums(Transaction transaction, Conditions where) throws SQLException {
    return transaction.list(
        "SELECT %s, %s FROM ledger_entries %s GROUP BY %s %s"
            .formatted(KIND, SUMS, where.sql(), KIND, UNLESS_CANCELLED_OUT),
        where.values(),
        UsageColumns::read);
  }
}
