package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.retention.Retention;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * When each hour or day of a level last gained data, and whether it has expired. A level expires a
 * whole span at a time and remembers that it did, so a query knows which levels it can trust.
 */
final class Spans {
  private static final String THESE =
      " WHERE level = ? AND start_us BETWEEN ? AND ? AND start_us = ANY(?)";

  private Spans() {}

  /** Notes new data in the spans that start at these times. Returns those that have expired. */
  static Set<Long> touch(Transaction transaction, Level level, List<Long> starts)
      throws SQLException {
    TreeSet<Long> live = new TreeSet<>(starts);
    if (live.isEmpty()) {
      return Set.of();
    }
    List<Object> values = List.of(level.key(), live.first(), live.last(), List.copyOf(live));
    Set<Long> expired =
        Set.copyOf(
            transaction.list(
                "SELECT start_us FROM rollup_spans" + THESE + " AND expired",
                values,
                row -> row.int64("start_us")));
    live.removeAll(expired);
    transaction.update("DELETE FROM rollup_spans" + THESE + " AND NOT expired", values.toArray());
    transaction.append(
        "rollup_spans",
        live,
        (row, start) ->
            row.text(level.key()).int64(start).int64(transaction.nowMicros()).bool(false));
    return expired;
  }

  /** The finest level that, like all above it, is whole from one time up to another. */
  static Level finestIn(Transaction transaction, long fromMicros, long toMicros)
      throws SQLException {
    Map<String, Long> lastExpired = new HashMap<>();
    transaction.query(
        "SELECT level, max(start_us) AS start_us FROM rollup_spans WHERE start_us >= ? AND start_us < ? AND expired GROUP BY level",
        List.of(Level.DAYS.spanOf(fromMicros), toMicros),
        row -> lastExpired.put(row.text("level"), row.int64("start_us")));
    Level finest = Level.DAYS;
    while (finest != Level.WINDOWS) {
      Level next = finest.finer();
      if (lastExpired.getOrDefault(next.key(), Long.MIN_VALUE) >= next.spanOf(fromMicros)) {
        break;
      }
      finest = next;
    }
    return finest;
  }

  /** Expires one span that is due, of the finest level that has any. False if none is. */
  static boolean expire(Transaction transaction, Retention retention) throws SQLException {
    for (Level level : Level.RETAINED) {
      Optional<Long> due =
          transaction.first(
              "SELECT start_us FROM rollup_spans WHERE level = ? AND NOT expired AND stored_us < ? ORDER BY start_us LIMIT 1",
              List.of(level.key(), transaction.nowMicros() - Micros.of(level.keptFor(retention))),
              row -> row.int64("start_us"));
      if (due.isPresent()) {
        expire(transaction, level, due.get());
        return true;
      }
    }
    return false;
  }

  private static void expire(Transaction transaction, Level level, long startMicros)
      throws SQLException {
    long endMicros = startMicros + level.spanMicros;
    for (Level each : level.withDigest()) {
      transaction.update(
          "DELETE FROM " + each.table() + " WHERE bucket_key >= ? AND bucket_key < ?",
          Bucket.firstKeyAt(startMicros),
          Bucket.firstKeyAt(endMicros));
    }
    if (level == Level.DAYS) {
      // Nothing is left of the day, so whatever comes for it now starts afresh at every level.
      transaction.update(
          "DELETE FROM rollup_spans WHERE start_us >= ? AND start_us < ?", startMicros, endMicros);
    } else {
      transaction.update(
          "UPDATE rollup_spans SET expired = true WHERE level = ? AND start_us = ?",
          level.key(),
          startMicros);
    }
  }
}
