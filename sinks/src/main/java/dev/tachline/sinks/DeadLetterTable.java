package dev.tachline.sinks;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import java.sql.Connection;
import java.sql.SQLException;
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
          row.text(letter.id()).int64(transaction.storedMicros());
          row.text(letter.fault().key()).text(letter.reason()).int64(letter.receivedMicros());
          row.text(letter.topic()).int32(letter.partition()).int64(letter.offset());
          row.text(letter.origin()).text(letter.requestId());
          row.bytes(letter.payload()).int64(letter.payloadBytes());
        });
  }

  static Map<Fault, Long> countByFault(Connection connection) throws SQLException {
    Map<Fault, Long> counts = new EnumMap<>(Fault.class);
    Sql.query(
        connection,
        "SELECT fault, count(*) FROM dead_letters GROUP BY fault",
        List.of(),
        row -> counts.put(Fault.fromKey(row.getString(1)).orElseThrow(), row.getLong(2)));
    return counts;
  }
}
