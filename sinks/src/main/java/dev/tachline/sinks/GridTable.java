package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.window.Grid;
import dev.tachline.sinks.sql.JsonColumn;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How windows were cut and split when each request was stored, since the settings can change. */
final class GridTable {
  private GridTable() {}

  /** By the sequence number after which each held. */
  static NavigableMap<Long, Grid> read(Transaction transaction) throws SQLException {
    NavigableMap<Long, Grid> grids = new TreeMap<>(Map.of(0L, gridOf(Policy.DEFAULT)));
    transaction.query(
        "SELECT * FROM window_grids",
        List.of(),
        row ->
            grids.put(
                row.int64("after_sequence"),
                new Grid(row.int64("window_us"), JsonColumn.NAMES.read(row, "labels"))));
    return grids;
  }

  static void add(Transaction transaction, Policy policy) throws SQLException {
    Grid grid = gridOf(policy);
    if (!grid.equals(read(transaction).lastEntry().getValue())) {
      long taken = transaction.number("SELECT taken FROM request_sequence");
      transaction.update("DELETE FROM window_grids WHERE after_sequence = ?", taken);
      transaction.update(
          "INSERT INTO window_grids VALUES (?, ?, ?)",
          taken,
          grid.windowMicros(),
          JsonColumn.NAMES.write(grid.labels()));
    }
  }

  private static Grid gridOf(Policy policy) {
    return new Grid(Micros.of(policy.window()), policy.labels());
  }
}
