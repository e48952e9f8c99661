package dev.tachline.sinks;

import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowPart;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Window parts that are stored and not yet rolled up. Queries read them beside the levels. */
final class PendingParts {
  static final String TABLE = "pending_parts";

  private PendingParts() {}

  static void write(Transaction transaction, List<WindowPart> parts) throws SQLException {
    write(transaction, parts, List.of());
  }

  /** The second parts count for the fleet, and get no row under their tenant. */
  static void write(Transaction transaction, List<WindowPart> parts, List<WindowPart> fleetOnly)
      throws SQLException {
    List<Cell> cells = new ArrayList<>(parts.size());
    Map<Bucket, List<Summary>> fleet = new LinkedHashMap<>();
    for (WindowPart part : parts) {
      Bucket window = Bucket.of(part.key());
      cells.add(cell(window, part.summary()));
      if (window.scope() == Scope.TENANT) {
        fleet.computeIfAbsent(window.inFleet(), absent -> new ArrayList<>()).add(part.summary());
      }
    }
    for (WindowPart part : fleetOnly) {
      fleet
          .computeIfAbsent(Bucket.of(part.key()).inFleet(), absent -> new ArrayList<>())
          .add(part.summary());
    }
    fleet.forEach(
        (window, tenants) -> {
          Summary merged = new Summary();
          tenants.forEach(merged::merge);
          cells.add(cell(window, merged));
        });
    transaction.append(
        TABLE,
        cells,
        (row, cell) -> {
          cell.write(row);
          // Parts that share rows sort together, so that those are rewritten as seldom as can be.
          row.int64(cell.bucket().at(Level.HOURS).key());
        });
  }

  static long count(Transaction transaction) throws SQLException {
    return transaction.number("SELECT count(*) FROM " + TABLE);
  }

  /** The key that ends a page of about this many parts; the greatest long for the last page. */
  static long pageEnd(Transaction transaction, long afterKey, int parts) throws SQLException {
    return transaction
        .first(
            "SELECT page_key FROM %s WHERE page_key > ? ORDER BY page_key LIMIT 1 OFFSET %s"
                .formatted(TABLE, parts),
            List.of(afterKey),
            row -> row.int64("page_key"))
        .orElse(Long.MAX_VALUE);
  }

  /** Removes and returns a page. */
  static List<Cell> take(Transaction transaction, long afterKey, long throughKey)
      throws SQLException {
    String rows = " FROM " + TABLE + " WHERE page_key > ? AND page_key <= ?";
    List<Cell> parts =
        transaction.list(
            "SELECT " + Cell.COLUMNS + rows, List.of(afterKey, throughKey), Cell::read);
    transaction.update("DELETE" + rows, afterKey, throughKey);
    return parts;
  }

  private static Cell cell(Bucket window, Summary summary) {
    long seconds = (window.endMicros() - window.startMicros()) / 1_000_000;
    return new Cell(
        window, window.startMicros(), window.endMicros(), PackedSummary.pack(summary, seconds));
  }
}
