package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.request.LateStages;
import dev.tachline.sinks.sql.JsonColumn;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Late stage timings that were read before their request's record, which is on another topic. */
final class LateStagesTable {
  /** Long enough for any lag between two topics. */
  private static final Duration WAIT = Duration.ofDays(1);

  private LateStagesTable() {}

  /** Removes and returns what waits for these requests, by id. */
  static Map<String, LateStages> take(Transaction transaction, List<String> ids)
      throws SQLException {
    Map<String, LateStages> waiting = new HashMap<>();
    if (transaction.number("SELECT 1 FROM late_stages LIMIT 1") == 0) {
      return waiting;
    }
    String rows = " FROM late_stages WHERE request_id = ANY(?)";
    transaction
        .list(
            "SELECT *" + rows,
            List.of(ids),
            row ->
                new LateStages(
                    row.text("request_id"),
                    row.int64("finish_us"),
                    JsonColumn.NUMBERS.read(row, "stages_us")))
        .forEach(stages -> waiting.put(stages.requestId(), stages));
    if (!waiting.isEmpty()) {
      transaction.update("DELETE" + rows, waiting.keySet());
    }
    return waiting;
  }

  static void put(Transaction transaction, Collection<LateStages> unmatched) throws SQLException {
    transaction.append(
        "late_stages",
        unmatched,
        (row, late) -> {
          row.text(late.requestId()).int64(late.finishMicros()).int64(transaction.nowMicros());
          row.text(JsonColumn.NUMBERS.write(late.stagesMicros()));
        });
  }

  static void expire(Transaction transaction) throws SQLException {
    transaction.update(
        "DELETE FROM late_stages WHERE stored_us < ?", transaction.nowMicros() - Micros.of(WAIT));
  }
}
