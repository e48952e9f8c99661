package dev.tachline.sinks.sql;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Its values are read by column name. */
public final class Row {
  private final ResultSet result;

  /** DuckDB's own look-up walks through every name on each call. */
  private final Map<String, Integer> positions = new HashMap<>();

  Row(ResultSet result) {
    this.result = result;
  }

  public String text(String column) throws SQLException {
    return requireNonNull(optionalText(column), column);
  }

  public @Nullable String optionalText(String column) throws SQLException {
    String stored = result.getString(position(column));
    return stored == null ? null : StoredText.decode(stored);
  }

  /** 0 for null. */
  public int int32(String column) throws SQLException {
    return result.getInt(position(column));
  }

  public @Nullable Integer optionalInt32(String column) throws SQLException {
    int value = int32(column);
    return result.wasNull() ? null : value;
  }

  /** 0 for null. */
  public long int64(String column) throws SQLException {
    return result.getLong(position(column));
  }

  public @Nullable Long optionalInt64(String column) throws SQLException {
    long value = int64(column);
    return result.wasNull() ? null : value;
  }

  public @Nullable Double optionalFloat64(String column) throws SQLException {
    double value = result.getDouble(position(column));
    return result.wasNull() ? null : value;
  }

  public boolean bool(String column) throws SQLException {
    return result.getBoolean(position(column));
  }

  public byte @Nullable [] bytes(String column) throws SQLException {
    return result.getBytes(position(column));
  }

  public BigDecimal money(String column) throws SQLException {
    return requireNonNull(optionalMoney(column), column);
  }

  public @Nullable BigDecimal optionalMoney(String column) throws SQLException {
    String digits = result.getString(position(column));
    return digits == null ? null : new BigDecimal(digits);
  }

  /** The names of the result's columns, in order. */
  public List<String> columns() throws SQLException {
    List<String> names = new ArrayList<>();
    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
      names.add(result.getMetaData().getColumnLabel(i));
    }
    return names;
  }

  long firstNumber() throws SQLException {
    return result.getLong(1);
  }

  private int position(String column) throws SQLException {
    Integer position = positions.get(column);
    if (position == null) {
      position = result.findColumn(column);
      positions.put(column, position);
    }
    return position;
  }
}
