package dev.tachline.sinks.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A WHERE clause, with the values to bind to it. */
public final class Conditions {
  private final StringJoiner sql = new StringJoiner(" AND ", " WHERE ", " ").setEmptyValue(" ");
  private final List<Object> values = new ArrayList<>();

  public Conditions and(String condition, Object... bound) {
    sql.add("(" + condition + ")");
    values.addAll(List.of(bound));
    return this;
  }

  public Conditions andIfGiven(String condition, @Nullable Object value) {
    return value == null ? this : and(condition, value);
  }

  /** The least and the greatest long stand for no limit. */
  public Conditions andWithin(String column, long fromMicros, long toMicros) {
    return andIfGiven(column + " >= ?", fromMicros == Long.MIN_VALUE ? null : fromMicros)
        .andIfGiven(column + " < ?", toMicros == Long.MAX_VALUE ? null : toMicros);
  }

  /** Rows past a position in the order of {@code key}, then {@code id}. An index can serve it. */
  public Conditions andPast(
      String key, Object keyValue, String id, String idValue, boolean descending) {
    String past = descending ? " <" : " >";
    return and(key + past + "= ?", keyValue)
        .and(key + past + " ? OR " + id + past + " ?", keyValue, idValue);
  }

  public String sql() {
    return sql.toString();
  }

  public List<Object> values() {
    return values;
  }
}
