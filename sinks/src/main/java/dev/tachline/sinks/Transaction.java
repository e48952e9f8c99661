package dev.tachline.sinks;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * One write in progress.
 *
 * @param storedMicros this machine's time, kept on each row so that retention can count from it
 */
record Transaction(Database database, Connection connection, long storedMicros) {

  /** Writes one item's columns. */
  interface Columns<T> {
    void write(RowWriter row, T item) throws SQLException;
  }

  <T> void append(String table, List<T> items, Columns<T> columns) throws SQLException {
    if (items.isEmpty()) {
      return;
    }
    try (RowWriter rows = database.append(connection, table)) {
      for (T item : items) {
        columns.write(rows.begin(), item);
        rows.end();
      }
    }
  }
}
