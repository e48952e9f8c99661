package dev.tachline.sinks;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Tally;
import dev.tachline.sinks.sql.Transaction;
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
      SELECT sum(accepted) AS accepted, sum(duplicate) AS duplicate, sum(rejected) AS rejected,
        sum(rerouted) AS rerouted, sum(expired) AS expired, sum(spilled_parts) AS spilled_parts,
        sum(open_requests) AS open_requests,
        min(clock_us) FILTER (WHERE log_partition >= 0) AS clock_us FROM progress
      """;
  private static final String CARRY_OVER =
      """
      INSERT INTO progress SELECT max(clock_us), sum(accepted), sum(duplicate), sum(rejected),
        sum(rerouted), sum(expired), sum(spilled_parts), 0,
        (SELECT least(min(log_partition), 0) - 1 FROM progress)
      FROM progress WHERE log_partition >= 0 HAVING count(*) > 0
      """;

  private ProgressTable() {}

  static void write(Transaction transaction, Collection<Progress> latest) throws SQLException {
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
      if (transaction.update(UPDATE, values) == 0) {
        transaction.update(INSERT, values);
      }
    }
  }

  /** Keeps a lost pipeline's totals under a negative number, so that the next one's add to them. */
  static void carryOver(Transaction transaction) throws SQLException {
    transaction.update(CARRY_OVER);
    transaction.update("DELETE FROM progress WHERE log_partition >= 0");
  }

  static StoreStatus status(Transaction transaction, Map<Fault, Long> deadLetters)
      throws SQLException {
    List<StoreStatus> totals = new ArrayList<>(1);
    transaction.query(
        TOTALS,
        List.of(),
        row -> {
          Long clockMicros = row.optionalInt64("clock_us");
          totals.add(
              new StoreStatus(
                  new Tally(row.int64("accepted"), row.int64("duplicate"), row.int64("rejected")),
                  row.int64("rerouted"),
                  row.int64("expired"),
                  row.int64("spilled_parts"),
                  row.int64("open_requests"),
                  clockMicros == null ? null : Micros.toInstant(clockMicros),
                  deadLetters));
        });
    return totals.get(0);
  }
}
