package dev.tachline.sinks;

import static java.util.Objects.requireNonNull;

import dev.tachline.sinks.sql.Row;
import dev.tachline.sinks.sql.RowWriter;
import java.sql.SQLException;

/**
 * A bucket's summary, or a part of it, as it is stored.
 *
 * @param fromMicros the start of the earliest window in it
 * @param toMicros the end of the latest
 */
@SuppressWarnings("ArrayRecordComponent") // Cells are never compared.
record Cell(Bucket bucket, long fromMicros, long toMicros, byte[] packed) {
  /** The first columns of every table of summaries. */
  static final String COLUMNS =
      "start_us, end_us, scope, model, tenant, use_case, node, labels, slo, data_from_us, data_to_us, summary";

  static Cell read(Row row) throws SQLException {
    return new Cell(
        Bucket.read(row),
        row.int64("data_from_us"),
        row.int64("data_to_us"),
        requireNonNull(row.bytes("summary")));
  }

  void write(RowWriter row) throws SQLException {
    bucket.write(row);
    row.int64(fromMicros).int64(toMicros).bytes(packed);
  }
}
