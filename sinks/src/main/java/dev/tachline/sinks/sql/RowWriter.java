package dev.tachline.sinks.sql;

import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Adds rows to one table. Values come in the order of its columns. */
public interface RowWriter extends AutoCloseable {
  RowWriter begin() throws SQLException;

  /** A lone surrogate, which UTF-8 cannot hold, is stored as a question mark. */
  RowWriter text(@Nullable String value) throws SQLException;

  RowWriter int32(@Nullable Integer value) throws SQLException;

  RowWriter int64(@Nullable Long value) throws SQLException;

  RowWriter float64(@Nullable Double value) throws SQLException;

  RowWriter bool(boolean value) throws SQLException;

  RowWriter bytes(byte @Nullable [] value) throws SQLException;

  /** Keeps every digit. */
  RowWriter money(@Nullable BigDecimal value) throws SQLException;

  void end() throws SQLException;

  /** Sends what is buffered. The rows still wait for the transaction's commit. */
  @Override
  void close() throws SQLException;
}
