package dev.tachline.sinks;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.retention.Retention;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Rejected input, with its bytes. */
final class DeadLetterTable {
  private DeadLetterTable() {}

  static void write(Transaction transaction, List<DeadLetter> letters) throws SQLException {
    transaction.append(
        "dead_letters",
        letters,
        (row, letter) -> {
          row.text(letter.id()).int64(transaction.nowMicros());
          row.text(letter.fault().key()).text(letter.reason()).int64(letter.receivedMicros());
          row.text(letter.topic()).int32(letter.partition()).int64(letter.offset());
          row.text(letter.origin()).text(letter.requestId());
          row.bytes(letter.payload()).int64(letter.payloadBytes());
        });
  }

  static void expire(Transaction transaction, Duration period) throws SQLException {
    if (!period.equals(Retention.FOREVER)) {
      transaction.update(
          "DELETE FROM dead_letters WHERE stored_us < ?",
          transaction.nowMicros() - Micros.of(period));
    }
  }

  static Map<Fault, Long> countByFault(Transaction transaction) throws SQLException {
    Map<Fault, Long> counts = new EnumMap<>(Fault.class);
    transaction.query(
        "SELECT fault, count(*) AS letters FROM dead_letters GROUP BY fault",
        List.of(),
        row -> counts.put(Fault.fromKey(row.text("fault")).orElseThrow(), row.int64("letters")));
    return counts;
  }
}
