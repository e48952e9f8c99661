package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Closing;
import dev.tachline.core.billing.Period;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.BillingColumns;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes to the ledger, summed by minute and kind before they are written. */
final class Postings {
  private static final int FOLD_AT_ROWS = 10_000;
  private static final String TOUCHED =
      " FROM ledger WHERE minute_us IN (SELECT minute_us FROM ledger_inbox)";
  private static final String GROUPS = "minute_us, closing, " + UsageColumns.KIND;

  private final Map<Key, Usage> sums = new HashMap<>();
  private final List<Superseded> superseded = new ArrayList<>();

  private record Key(long minuteMicros, @Nullable Long closing, Usage.Kind kind) {}

  private record Superseded(
      long sequence, long fromSequence, long untilSequence, RequestRecord request) {}

  void add(long finishMicros, Usage usage) {
    post(finishMicros, null, usage);
  }

  /**
   * Takes back a request as it stood.
   *
   * @param closing the one that took the request; null if it is not yet invoiced
   * @param fromSequence since when it stood so
   * @param untilSequence the number that says which invoice gets the change
   */
  void takeBack(
      StoredRequest row, @Nullable Closing closing, long fromSequence, long untilSequence) {
    RequestRecord request = row.request();
    // Nothing was charged for unpriced usage, so the next invoice has nothing to take back.
    Long settled = closing != null && request.charge().unpriced() ? closing.id() : null;
    post(request.finishMicros(), settled, Usage.of(request).negate());
    if (closing != null && request.charge().billable()) {
      superseded.add(new Superseded(row.sequence(), fromSequence, untilSequence, request));
    }
  }

  void write(Transaction transaction) throws SQLException {
    if (sums.isEmpty()) {
      return;
    }
    transaction.append(
        "ledger_inbox",
        sums.entrySet(),
        (row, sum) ->
            UsageColumns.write(
                row.int64(sum.getKey().minuteMicros()).int64(sum.getKey().closing()),
                sum.getValue()));
    transaction.append(
        "superseded_requests",
        superseded,
        (row, old) -> {
          RequestRecord request = old.request();
          row.int64(transaction.nowMicros()).int64(old.sequence());
          row.int64(old.fromSequence()).int64(old.untilSequence());
          row.text(request.requestId()).int64(request.finishMicros());
          UsageColumns.writeKind(row, Usage.of(request).kind());
          BillingColumns.writeTokens(row, request.tokens());
        });
    if (transaction.number("SELECT count(*) FROM ledger_inbox") >= FOLD_AT_ROWS) {
      fold(transaction);
    }
  }

  /** Empties the inbox into the ledger, which then has one row for each minute and kind. */
  static void fold(Transaction transaction) throws SQLException {
    transaction.update("INSERT INTO ledger_inbox SELECT *" + TOUCHED);
    transaction.update("DELETE" + TOUCHED);
    transaction.update(
        "INSERT INTO ledger SELECT %s, %s FROM ledger_inbox GROUP BY %s %s ORDER BY minute_us"
            .formatted(GROUPS, UsageColumns.SUMS, GROUPS, UsageColumns.UNLESS_CANCELLED_OUT));
    transaction.update("DELETE FROM ledger_inbox");
  }

  /** For the rows in a range that got their price after a closing: since when they stand so. */
  static Map<Long, Long> lateSequences(Transaction transaction, long first, long last)
      throws SQLException {
    Map<Long, Long> since = new HashMap<>();
    transaction.query(
        "SELECT sequence, until_sequence FROM superseded_requests WHERE sequence BETWEEN ? AND ?",
        List.of(first, last),
        row -> since.merge(row.int64("sequence"), row.int64("until_sequence"), Math::max));
    return since;
  }

  private void post(long finishMicros, @Nullable Long closing, Usage usage) {
    sums.merge(new Key(Period.minuteOf(finishMicros), closing, usage.kind()), usage, Usage::plus);
  }
}
