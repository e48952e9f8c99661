package dev.tachline.sinks.sql;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One transaction in progress. Values are always bound, never spliced into the SQL. A value may be
 * null, a BigDecimal for a money column, or a collection of strings or longs for {@code = ANY(?)}.
 */
public final class Transaction {
  private static final int FETCH_ROWS = 1000;

  private final Database database;
  private final Connection connection;
  private final long nowMicros;

  /** What is done inside a transaction. */
  public interface Work<T> {
    T run(Transaction transaction) throws SQLException;
  }

  /** Takes one row of a result. */
  public interface RowReader {
    void read(Row row) throws SQLException;
  }

  /** Makes a value of one row. */
  public interface RowMapper<T> {
    T map(Row row) throws SQLException;
  }

  /** Writes one item's columns. */
  public interface Columns<T> {
    void write(RowWriter row, T item) throws SQLException;
  }

  public Transaction(Database database, Connection connection, long nowMicros) {
    this.database = database;
    this.connection = connection;
    this.nowMicros = nowMicros;
  }

  public Dialect dialect() {
    return database.dialect();
  }

  /** This machine's time when the transaction began. Retention counts from it. */
  public long nowMicros() {
    return nowMicros;
  }

  /** Returns how many rows changed. */
  public int update(String sql, @Nullable Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, Arrays.asList(values));
      statement.execute();
      return statement.getUpdateCount();
    }
  }

  /** Streams the result. Another statement in this transaction must wait until it has ended. */
  public void query(String sql, List<?> values, RowReader reader) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setFetchSize(FETCH_ROWS);
      bind(statement, values);
      TimeLimit.impose(statement);
      try (ResultSet result = statement.executeQuery()) {
        Row row = new Row(result);
        while (result.next()) {
          TimeLimit.check();
          reader.read(row);
        }
      } catch (SQLException e) {
        // A statement that was stopped fails like any other.
        TimeLimit.check();
        throw e;
      }
    }
  }

  public <T> List<T> list(String sql, List<?> values, RowMapper<T> mapper) throws SQLException {
    List<T> items = new ArrayList<>();
    query(sql, values, row -> items.add(mapper.map(row)));
    return items;
  }

  /** For a query that gives at most one row. */
  public <T> Optional<T> first(String sql, List<?> values, RowMapper<T> mapper)
      throws SQLException {
    return list(sql, values, mapper).stream().findFirst();
  }

  /** The one number that a query gives; 0 for null or no row. */
  public long number(String sql, Object... values) throws SQLException {
    return first(sql, List.of(values), Row::firstNumber).orElse(0L);
  }

  /** Adds rows in bulk. {@code columns} must not run statements of its own. */
  public <T> void append(String table, Collection<T> items, Columns<T> columns)
      throws SQLException {
    if (items.isEmpty()) {
      return;
    }
    try (RowWriter rows = database.append(connection, table)) {
      for (T item : items) {
        columns.write(rows.begin(), item);
        rows.end();
      }
    }
  }

  private void bind(PreparedStatement statement, List<?> values) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, bindable(values.get(i)));
    }
  }

  private @Nullable Object bindable(@Nullable Object value) throws SQLException {
    if (value instanceof String text) {
      return StoredText.encode(text);
    }
    if (value instanceof BigDecimal amount) {
      return dialect() == Dialect.DUCKDB ? StoredText.of(amount) : amount;
    }
    if (value instanceof Collection<?> items) {
      return items.stream().allMatch(String.class::isInstance)
          ? connection.createArrayOf(
              "text", items.stream().map(item -> StoredText.encode((String) item)).toArray())
          : connection.createArrayOf("int8", items.toArray());
    }
    return value;
  }
}
