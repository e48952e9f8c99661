package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.retention.TimelineRule;
import dev.tachline.sinks.RequestHook.Replaced;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One row for each request id, for as long as the dispute period lasts. */
final class RequestTable {
  private static final int EXPIRY_SLICE = 20_000;
  private static final int ERASURE_SLICE = 50_000;

  private final RequestIndex index;
  private final TimelineRule timelines;
  private final List<RequestHook> hooks;

  RequestTable(RequestIndex index, TimelineRule timelines, List<RequestHook> hooks) {
    this.index = index;
    this.timelines = timelines;
    this.hooks = hooks;
  }

  static Optional<StoredRequest> find(Transaction transaction, String requestId)
      throws SQLException {
    return transaction.first(
        "SELECT * FROM requests WHERE request_id = ?", List.of(requestId), RequestColumns::read);
  }

  /** Returns how many of the requests were left out, because they had been sent before. */
  int write(Transaction transaction, List<RequestRecord> requests, List<LateStages> lateStages)
      throws SQLException {
    List<String> ids =
        Stream.concat(
                requests.stream().map(RequestRecord::requestId),
                lateStages.stream().map(LateStages::requestId))
            .toList();
    if (ids.isEmpty()) {
      return 0;
    }
    RequestChanges changes = new RequestChanges(index.find(transaction, ids));
    requests.forEach(changes::add);
    Map<String, LateStages> latest = LateStagesTable.take(transaction, ids);
    lateStages.forEach(late -> latest.put(RequestChanges.stored(late.requestId()), late));
    latest.values().forEach(changes::add);
    LateStagesTable.put(transaction, changes.unmatched);
    swap(transaction, changes.restaged, changes.restaged);
    List<RequestRecord> stored =
        changes.fresh.isEmpty()
            ? List.of()
            : store(transaction, List.copyOf(changes.fresh.values()), changes.known);
    correctWindows(transaction, requests, stored);
    return changes.resent;
  }

  /** Deletes the oldest rows, if they are older than the period. True if more may be due. */
  boolean expire(Transaction transaction, Duration period) throws SQLException {
    long beforeMicros = transaction.nowMicros() - Micros.of(period);
    for (RequestHook hook : hooks) {
      hook.expire(transaction, beforeMicros);
    }
    long done = transaction.number("SELECT expired FROM request_sequence");
    long end =
        Math.min(done + EXPIRY_SLICE, transaction.number("SELECT taken FROM request_sequence"));
    long through =
        transaction.number(
            "SELECT coalesce(min(sequence) - 1, ?) FROM requests WHERE sequence > ? AND sequence <= ? AND stored_us >= ?",
            end,
            done,
            end,
            beforeMicros);
    if (through == done) {
      return false;
    }
    index.forget(transaction, done, through, null);
    transaction.update("DELETE FROM requests WHERE sequence > ? AND sequence <= ?", done, through);
    transaction.update("UPDATE request_sequence SET expired = ?", through);
    return through == end;
  }

  /** Deletes a tenant's rows in one slice. Returns its end, or the greatest long for the last. */
  long deleteSlice(Transaction transaction, String tenant, long after) throws SQLException {
    long through = after + ERASURE_SLICE;
    String rows = " FROM requests WHERE sequence > ? AND sequence <= ? AND tenant = ?";
    index.forget(transaction, after, through, tenant);
    transaction.update(
        "DELETE FROM late_stages WHERE request_id IN (SELECT request_id" + rows + ")",
        after,
        through,
        tenant);
    transaction.update("DELETE" + rows, after, through, tenant);
    return through < transaction.number("SELECT taken FROM request_sequence")
        ? through
        : Long.MAX_VALUE;
  }

  void close() {
    index.close();
  }

  /** Windows hold the cost of every request that was read, and must hold that of those stored. */
  private static void correctWindows(
      Transaction transaction, List<RequestRecord> read, List<RequestRecord> stored)
      throws SQLException {
    // Nearly always the very same objects, which need no arithmetic.
    IdentityHashMap<RequestRecord, Boolean> unmatched = new IdentityHashMap<>(stored.size());
    stored.forEach(request -> unmatched.put(request, true));
    CostCorrections corrections = new CostCorrections();
    for (RequestRecord request : read) {
      if (unmatched.remove(request) == null) {
        corrections.takeBack(CostCorrections.NOW, request);
      }
    }
    unmatched.keySet().forEach(request -> corrections.add(CostCorrections.NOW, request));
    corrections.write(transaction);
  }

  /** Returns the requests with the charges that they were stored with. */
  private List<RequestRecord> store(
      Transaction transaction, List<RequestRecord> requests, Map<String, StoredRequest> known)
      throws SQLException {
    transaction.update("UPDATE request_sequence SET taken = taken + ?", requests.size());
    long sequence = transaction.number("SELECT taken FROM request_sequence") - requests.size();
    for (RequestHook hook : hooks) {
      requests = hook.price(transaction, requests);
    }
    List<StoredRequest> added = new ArrayList<>(requests.size());
    List<Replaced> replaced = new ArrayList<>();
    for (RequestRecord request : requests) {
      added.add(StoredRequest.of(++sequence, transaction.nowMicros(), request, timelines));
      StoredRequest row = known.get(RequestChanges.stored(request.requestId()));
      if (row != null) {
        replaced.add(new Replaced(row, sequence));
      }
    }
    swap(transaction, replaced.stream().map(Replaced::row).toList(), added);
    index.adding(added);
    for (RequestHook hook : hooks) {
      hook.stored(transaction, added, replaced);
    }
    return requests;
  }

  private static void swap(Transaction transaction, List<StoredRequest> out, List<StoredRequest> in)
      throws SQLException {
    for (KeyRun run : KeyRun.ofSequences(out.stream().map(StoredRequest::sequence).toList())) {
      transaction.update(
          "DELETE FROM requests WHERE " + KeyRun.condition("sequence"), run.values().toArray());
    }
    transaction.append("requests", in, RequestColumns::write);
  }
}
