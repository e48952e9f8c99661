package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Calendars;
import dev.tachline.core.billing.Closing;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.BillingColumns;
import dev.tachline.sinks.CostCorrections;
import dev.tachline.sinks.RequestColumns;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds stored requests against new prices, a stretch at a time so that the sink keeps writing.
 * Each stretch changes rows and ledger together, and any process can carry on after a crash.
 */
final class Repricing {
  private static final int STRETCH_ROWS = 20_000;
  private static final String READ =
      "SELECT "
          + RequestColumns.WITHOUT_TIMELINE
          + " FROM requests WHERE sequence BETWEEN ? AND ? AND billable";
  private static final String UPDATE =
      Stream.of((UsageColumns.PRICE + ", cost").split(", ", -1))
          .map(column -> column + " = fresh." + column)
          .collect(
              Collectors.joining(
                  ", ",
                  "UPDATE requests SET ",
                  " FROM repriced_requests AS fresh WHERE requests.sequence = fresh.sequence"
                      + " AND requests.sequence BETWEEN ? AND ?"));

  private Repricing() {}

  private record Change(StoredRequest row, RequestRecord repriced) {}

  static void begin(Transaction transaction) throws SQLException {
    transaction.update(
        "UPDATE repricing SET after_sequence = 0, through_sequence = ?",
        transaction.number("SELECT max(sequence) FROM requests"));
  }

  static boolean isUnderWay(Transaction transaction) throws SQLException {
    return transaction.number("SELECT through_sequence - after_sequence FROM repricing") > 0;
  }

  /** Does the next stretch, and returns how many requests changed. */
  static int step(Transaction transaction, StoredTerms.Version version) throws SQLException {
    long after = transaction.number("SELECT after_sequence FROM repricing");
    long through = transaction.number("SELECT through_sequence FROM repricing");
    long first = transaction.number("SELECT min(sequence) FROM requests WHERE sequence > ?", after);
    long last = first == 0 ? through : Math.min(through, first + STRETCH_ROWS - 1);
    transaction.update("UPDATE repricing SET after_sequence = ?", last);
    return first == 0 || first > last ? 0 : reprice(transaction, version, first, last);
  }

  private static int reprice(
      Transaction transaction, StoredTerms.Version version, long first, long last)
      throws SQLException {
    Calendars calendars = ClosingTable.calendars(transaction, version.terms());
    Map<Long, Long> late = Postings.lateSequences(transaction, first, last);
    // Past every closing so far, so that usage that only now gets a price is on the next invoice.
    transaction.update("UPDATE request_sequence SET taken = taken + 1");
    long now = transaction.number("SELECT taken FROM request_sequence");
    Postings postings = new Postings();
    CostCorrections windows = new CostCorrections();
    List<Change> changes = new ArrayList<>();
    transaction.query(
        READ,
        List.of(first, last),
        columns -> {
          StoredRequest row = RequestColumns.read(columns);
          RequestRecord old = row.request();
          RequestRecord repriced = Ledger.priced(old, version.prices());
          long since = late.getOrDefault(row.sequence(), row.sequence());
          Closing closing =
              calendars.of(old.identity().tenant()).closingOf(since, old.finishMicros());
          if (!repriced.charge().equals(old.charge())
              && (closing == null || old.charge().unpriced())) {
            postings.takeBack(row, closing, since, now);
            postings.add(old.finishMicros(), Usage.of(repriced));
            windows.takeBack(row.sequence(), old);
            windows.add(row.sequence(), repriced);
            changes.add(new Change(row, repriced));
          }
        });
    if (!changes.isEmpty()) {
      transaction.append(
          "repriced_requests",
          changes,
          (row, change) ->
              BillingColumns.writeCharge(
                  row.int64(change.row().sequence()),
                  change.repriced().charge(),
                  change.repriced().tokens()));
      transaction.update(UPDATE, first, last);
      transaction.update("DELETE FROM repriced_requests");
      postings.write(transaction);
      windows.write(transaction);
    }
    return changes.size();
  }
}
