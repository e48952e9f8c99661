package dev.tachline.sinks.sql;

import java.math.BigDecimal;
import java.sql.SQLException;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Writes through DuckDB's appender, which is about a thousand times as fast as JDBC batches. */
final class DuckDbRowWriter implements RowWriter {
  private final DuckDBAppender appender;

  DuckDbRowWriter(DuckDBAppender appender) {
    this.appender = appender;
  }

  @Override
  public RowWriter begin() throws SQLException {
    appender.beginRow();
    return this;
  }

  @Override
  public RowWriter text(@Nullable String value) throws SQLException {
    appender.append(value == null ? null : StoredText.encode(value));
    return this;
  }

  @Override
  public RowWriter int32(@Nullable Integer value) throws SQLException {
    appender.append(value);
    return this;
  }

  @Override
  public RowWriter int64(@Nullable Long value) throws SQLException {
    appender.append(value);
    return this;
  }

  @Override
  public RowWriter float64(@Nullable Double value) throws SQLException {
    appender.append(value);
    return this;
  }

  @Override
  public RowWriter bool(boolean value) throws SQLException {
    appender.append(value);
    return this;
  }

  @Override
  public RowWriter bytes(byte @Nullable [] value) throws SQLException {
    appender.append(value);
    return this;
  }

  @Override
  public RowWriter money(@Nullable BigDecimal value) throws SQLException {
    return text(value == null ? null : StoredText.of(value));
  }

  @Override
  public void end() throws SQLException {
    appender.endRow();
  }

  @Override
  public void close() throws SQLException {
    // The appender's own close hides a failed flush, which would commit offsets without rows.
    try (appender) {
      appender.flush();
    }
  }
}
