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
 * Merges the pending parts into their row at every level and deletes them, all in one transaction.
 * So a part counts exactly once, whether it is on time, late or negative, and whichever sink does
 * it.
 */
final class RollUp {
  private static final int PAGE_PARTS = 5000;
  private static final int GAP_BUCKETS = 10;

  private RollUp() {}

  /** Returns how many parts there were. */
  static long run(Transaction transaction) throws SQLException {
    long count = PendingParts.count(transaction);
    long pages = (count + PAGE_PARTS - 1) / PAGE_PARTS;
    for (long page = 0; page < pages; page++) {
      List<Cell> parts = PendingParts.page(transaction, page, pages);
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
    }
    PendingParts.clear(transaction);
    return count;
  }

  private static void mergeInto(Transaction transaction, Level level, List<Cell> parts)
      throws SQLException {
    Map<Bucket, List<Cell>> buckets = new HashMap<>();
    for (Cell part : parts) {
      if (level.holds(part.bucket().scope())) {
        buckets.computeIfAbsent(part.bucket().at(level), absent -> new ArrayList<>()).add(part);
      }
    }
    long gap = Bucket.firstKeyAt(GAP_BUCKETS * Math.max(level.micros, Level.MINUTES.micros));
    String rows = " FROM " + level.table() + " WHERE " + KeyRun.condition("bucket_key");
    for (KeyRun run : KeyRun.of(buckets.keySet().stream().map(Bucket::key).toList(), gap)) {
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
