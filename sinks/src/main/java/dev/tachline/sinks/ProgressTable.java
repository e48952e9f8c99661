package dev.tachline.sinks;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Tally;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Each events partition's latest totals, updated in place so that an idle store does not grow. */
final class ProgressTable {
  private static final String UPDATE =
      """
      UPDATE progress SET clock_us = ?, accepted = ?, duplicate = ?, rejected = ?, rerouted = ?,
        expired = ?, spilled_parts = ?, open_requests = ? WHERE log_partition = ?
      """;
  private static final String INSERT = "INSERT INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
  private static final String TOTALS =
      """
      SELECT sum(accepted), sum(duplicate), sum(rejected), sum(rerouted), sum(expired),
        sum(spilled_parts), sum(open_requests), min(clock_us) AS clock_us FROM progress
      """;

  private ProgressTable() {}

  static void write(Connection connection, Collection<Progress> latest) throws SQLException {
    for (Progress progress : latest) {
      Tally events = progress.events();
      Object[] values = {
        progress.clockMicros(),
        events.accepted(),
        events.duplicate(),
        events.rejected(),
        progress.rerouted(),
        progress.expired(),
        progress.spilledParts(),
        progress.openRequests(),
        progress.partition()
      };
      if (Sql.update(connection, UPDATE, values) == 0) {
        Sql.update(connection, INSERT, values);
      }
    }
  }

  static StoreStatus status(Connection connection, Map<Fault, Long> deadLetters)
      throws SQLException {
    List<StoreStatus> totals = new ArrayList<>(1);
    Sql.query(
        connection,
        TOTALS,
        List.of(),
        row -> {
          Long clockMicros = Sql.optionalLong(row, "clock_us");
          totals.add(
              new StoreStatus(
                  new Tally(row.getLong(1), row.getLong(2), row.getLong(3)),
                  row.getLong(4),
                  row.getLong(5),
                  row.getLong(6),
                  row.getLong(7),
                  clockMicros == null ? null : Micros.toInstant(clockMicros),
                  deadLetters));
        });
    return totals.get(0);
  }
}
