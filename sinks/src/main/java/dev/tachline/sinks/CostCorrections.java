package dev.tachline.sinks;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.Grid;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowPart;
import dev.tachline.sinks.sql.Transaction;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * Keeps the cost in stored windows equal to the ledger's. The pipeline counted each request at the
 * price it knew, so where the store bills otherwise, the difference is one more part of that
 * window.
 *
 * <p>Lost requests are left alone, because the pipeline takes them back at its own price.
 */
public final class CostCorrections {
  /** Stands for the sequence number of a request that is being stored now. */
  static final long NOW = Long.MAX_VALUE;

  private final List<Change> changes = new ArrayList<>();

  private record Change(long sequence, RequestRecord request, int sign) {}

  public void add(long sequence, RequestRecord request) {
    note(new Change(sequence, request, 1));
  }

  public void takeBack(long sequence, RequestRecord request) {
    note(new Change(sequence, request, -1));
  }

  public void write(Transaction transaction) throws SQLException {
    if (changes.isEmpty()) {
      return;
    }
    NavigableMap<Long, Grid> grids = GridTable.read(transaction);
    Map<WindowKey, Summary> differences = new LinkedHashMap<>();
    for (Change change : changes) {
      RequestRecord request = change.request();
      Grid grid = requireNonNull(grids.lowerEntry(change.sequence())).getValue();
      for (WindowKey window :
          grid.windowsOf(request.identity(), request.judgement().slo(), request.finishMicros())) {
        count(differences.computeIfAbsent(window, absent -> new Summary()), change);
      }
    }
    PendingParts.write(
        transaction,
        differences.entrySet().stream()
            .filter(each -> changesAnything(each.getValue()))
            .map(each -> new WindowPart("correction", true, each.getKey(), each.getValue()))
            .toList());
  }

  private void note(Change change) {
    if (change.request().status() != Status.LOST && change.request().charge().billable()) {
      changes.add(change);
    }
  }

  private static void count(Summary difference, Change change) {
    Price price = change.request().charge().price();
    if (price == null) {
      difference.addCount(Count.UNPRICED_REQUESTS, change.sign());
    } else {
      BigDecimal cost = price.perMillion().costOf(change.request().tokens());
      difference.addCost(price.currency(), change.sign() < 0 ? cost.negate() : cost);
    }
  }

  private static boolean changesAnything(Summary difference) {
    return difference.count(Count.UNPRICED_REQUESTS) != 0
        || difference.costs().values().stream().anyMatch(amount -> amount.signum() != 0);
  }
}
