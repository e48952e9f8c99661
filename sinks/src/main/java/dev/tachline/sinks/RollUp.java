package dev.tachline.sinks;

import dev.tachline.core.summary.Summary;
import dev.tachline.sinks.sql.RowWriter;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Merges a page of the pending parts into their row at every level and deletes them, in one
 * transaction. So a part counts exactly once, whether it is on time, late or negative, and
 * whichever sink does it.
 */
final class RollUp {
  /** Where a round of pages begins. */
  static final long FIRST = Long.MIN_VALUE;

  /** Where it ends. */
  static final long DONE = Long.MAX_VALUE;

  private static final int PAGE_PARTS = 5000;
  private static final int GAP_BUCKETS = 10;

  /** Each costs two statements. A page is close together in time, but for a few stragglers. */
  private static final int MAX_RUNS = 6;

  private RollUp() {}

  /** Rolls up the page that begins after a key, and returns where it ended. */
  static long page(Transaction transaction, long afterKey) throws SQLException {
    long throughKey = PendingParts.pageEnd(transaction, afterKey, PAGE_PARTS);
    List<Cell> parts = PendingParts.take(transaction, afterKey, throughKey);
    for (Level level : Level.RETAINED) {
      Set<Long> expired =
          Spans.touch(
              transaction,
              level,
              parts.stream().map(part -> level.spanOf(part.fromMicros())).toList());
      // Alone in an expired span, a part would pass for the whole of it.
      List<Cell> wanted =
          parts.stream()
              .filter(part -> !expired.contains(level.spanOf(part.fromMicros())))
              .toList();
      for (Level each : level.withDigest()) {
        mergeInto(transaction, each, wanted);
      }
    }
    return throughKey;
  }

  private static void mergeInto(Transaction transaction, Level level, List<Cell> parts)
      throws SQLException {
    Map<Bucket, List<Cell>> buckets = new HashMap<>();
    for (Cell part : parts) {
      Bucket bucket = part.bucket().at(level);
      if (level.holds(bucket.scope())) {
        buckets.computeIfAbsent(bucket, absent -> new ArrayList<>()).add(part);
      }
      if (bucket.scope() == Scope.FLEET && level.holds(Scope.TOTAL)) {
        buckets.computeIfAbsent(bucket.inTotal(), absent -> new ArrayList<>()).add(part);
      }
    }
    long gap = Bucket.firstKeyAt(GAP_BUCKETS * Math.max(level.micros, Level.MINUTES.micros));
    String rows = " FROM " + level.table() + " WHERE " + KeyRun.condition("bucket_key");
    for (KeyRun run :
        KeyRun.of(buckets.keySet().stream().map(Bucket::key).toList(), gap, MAX_RUNS)) {
      List<Cell> stored =
          transaction.list("SELECT " + Cell.COLUMNS + rows, run.values(), Cell::read);
      // A row that only shares its key is written back as it was.
      stored.forEach(
          cell -> buckets.computeIfAbsent(cell.bucket(), absent -> new ArrayList<>()).add(cell));
      if (!stored.isEmpty()) {
        transaction.update("DELETE" + rows, run.values().toArray());
      }
    }
    transaction.append(
        level.table(),
        buckets.entrySet().stream().sorted(Map.Entry.comparingByKey(Bucket.STORED_ORDER)).toList(),
        (row, bucket) -> write(row, bucket.getKey(), bucket.getValue()));
  }

  private static void write(RowWriter row, Bucket bucket, List<Cell> cells) throws SQLException {
    Summary summary = new Summary();
    long fromMicros = Long.MAX_VALUE;
    long toMicros = Long.MIN_VALUE;
    for (Cell cell : cells) {
      PackedSummary.mergeInto(summary, cell.packed());
      fromMicros = Math.min(fromMicros, cell.fromMicros());
      toMicros = Math.max(toMicros, cell.toMicros());
    }
    byte[] packed = cells.size() == 1 ? cells.get(0).packed() : PackedSummary.pack(summary, 1);
    new Cell(bucket, fromMicros, toMicros, packed).write(row);
    row.int64(bucket.key());
    FigureColumns.write(row, summary);
  }
}
