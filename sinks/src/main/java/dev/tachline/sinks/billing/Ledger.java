package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Calendars;
import dev.tachline.core.billing.Closing;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.RequestHook;
import dev.tachline.sinks.RequestHook.Replaced;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * Enters requests in the ledger, in the transaction that stores their rows. So the two always
 * agree, and a request that the store leaves out as a repeat is not billed again.
 */
public final class Ledger implements RequestHook {
  private final StoredTerms terms = new StoredTerms();

  /** A record may have waited in Kafka since before the prices were corrected. */
  @Override
  public List<RequestRecord> price(Transaction transaction, List<RequestRecord> requests)
      throws SQLException {
    PriceList prices = terms.read(transaction).prices();
    return prices.rules().isEmpty()
        ? requests
        : requests.stream().map(request -> priced(request, prices)).toList();
  }

  @Override
  public void stored(Transaction transaction, List<StoredRequest> added, List<Replaced> replaced)
      throws SQLException {
    Postings postings = new Postings();
    for (StoredRequest row : added) {
      postings.add(row.request().finishMicros(), Usage.of(row.request()));
    }
    if (!replaced.isEmpty()) {
      takeBack(transaction, replaced, postings);
    }
    postings.write(transaction);
  }

  @Override
  public void expire(Transaction transaction, long storedBeforeMicros) throws SQLException {
    transaction.update("DELETE FROM superseded_requests WHERE stored_us < ?", storedBeforeMicros);
  }

  private void takeBack(Transaction transaction, List<Replaced> replaced, Postings postings)
      throws SQLException {
    Calendars calendars = ClosingTable.calendars(transaction, terms.read(transaction).terms());
    var range = replaced.stream().mapToLong(old -> old.row().sequence()).summaryStatistics();
    Map<Long, Long> late = Postings.lateSequences(transaction, range.getMin(), range.getMax());
    for (Replaced old : replaced) {
      RequestRecord request = old.row().request();
      long since = late.getOrDefault(old.row().sequence(), old.row().sequence());
      Closing closing =
          calendars.of(request.identity().tenant()).closingOf(since, request.finishMicros());
      postings.takeBack(old.row(), closing, since, old.bySequence());
    }
  }

  /**
   * The same request at these prices. Whether it is billable at all was settled when it ended, and
   * it keeps its price if no rule matches any more.
   */
  static RequestRecord priced(RequestRecord request, PriceList prices) {
    if (!request.charge().billable()) {
      return request;
    }
    Charge charge =
        prices.billableCharge(
            request.identity(), request.priceTimeMicros(), request.tokens().input());
    return charge.unpriced() || charge.equals(request.charge())
        ? request
        : request.withCharge(charge);
  }
}
