package dev.tachline.sinks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyManager;

/**
 * Writes through COPY, in its text format. Rows are sent a full buffer at a time, because the
 * server cannot time out a writer that pauses in the middle of a COPY.
 */
final class PostgresRowWriter implements RowWriter {
  private static final int BUFFER_CHARS = 4 << 20;

  private final CopyManager copy;
  private final String table;
  private final StringBuilder rows = new StringBuilder();

  PostgresRowWriter(CopyManager copy, String table) {
    this.copy = copy;
    this.table = table;
  }

  @Override
  public RowWriter begin() {
    return this;
  }

  @Override
  public RowWriter text(@Nullable String value) {
    return field(
        value == null
            ? null
            : StoredText.encode(value)
                .replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r"));
  }

  @Override
  public RowWriter int32(@Nullable Integer value) {
    return field(value);
  }

  @Override
  public RowWriter int64(@Nullable Long value) {
    return field(value);
  }

  @Override
  public RowWriter float64(@Nullable Double value) {
    return field(value);
  }

  @Override
  public RowWriter bool(boolean value) {
    return field(value ? "t" : "f");
  }

  @Override
  public RowWriter bytes(byte @Nullable [] value) {
    return field(value == null ? null : "\\\\x" + HexFormat.of().formatHex(value));
  }

  @Override
  public RowWriter money(@Nullable BigDecimal value) {
    return field(value == null ? null : StoredText.of(value));
  }

  @Override
  public void end() throws SQLException {
    rows.setCharAt(rows.length() - 1, '\n');
    if (rows.length() >= BUFFER_CHARS) {
      send();
    }
  }

  @Override
  public void close() throws SQLException {
    // Half a row is left only by a failure, which rolls everything back.
    if (!rows.isEmpty() && rows.charAt(rows.length() - 1) == '\n') {
      send();
    }
  }

  private RowWriter field(@Nullable Object value) {
    rows.append(value == null ? "\\N" : value).append('\t');
    return this;
  }

  private void send() throws SQLException {
    byte[] bytes = rows.toString().getBytes(UTF_8);
    rows.setLength(0);
    try {
      copy.copyIn("COPY " + table + " FROM STDIN", new ByteArrayInputStream(bytes));
    } catch (IOException e) {
      throw new SQLException("rows could not be sent.", e);
    }
  }
}
