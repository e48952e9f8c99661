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
    List<Cell> cells = new ArrayList<>(parts.size());
    Map<Bucket, List<Summary>> fleet = new LinkedHashMap<>();
    for (WindowPart part : parts) {
      Bucket window = Bucket.of(part.key());
      cells.add(cell(window, part.summary()));
      if (window.scope() == Scope.TENANT) {
        fleet.computeIfAbsent(window.inFleet(), absent -> new ArrayList<>()).add(part.summary());
      }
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
          // One series' hour stays together, so that its rows are rewritten as seldom as can be.
          long hour = Math.floorDiv(cell.fromMicros(), Level.HOURS.micros);
          row.int64(cell.bucket().seriesHash() + Math.abs(hour));
        });
  }

  static long count(Transaction transaction) throws SQLException {
    return transaction.number("SELECT count(*) FROM " + TABLE);
  }

  /** One of {@code pages} shares of the parts. */
  static List<Cell> page(Transaction transaction, long page, long pages) throws SQLException {
    return transaction.list(
        "SELECT " + Cell.COLUMNS + " FROM " + TABLE + " WHERE page_key % ? = ?",
        List.of(pages, page),
        Cell::read);
  }

  static void clear(Transaction transaction) throws SQLException {
    transaction.update("DELETE FROM " + TABLE);
  }

  private static Cell cell(Bucket window, Summary summary) {
    long seconds = (window.endMicros() - window.startMicros()) / 1_000_000;
    return new Cell(
        window, window.startMicros(), window.endMicros(), PackedSummary.pack(summary, seconds));
  }
}
