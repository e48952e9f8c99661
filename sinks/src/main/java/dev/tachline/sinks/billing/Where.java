package dev.tachline.sinks.billing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A WHERE clause and the values that it binds. */
final class Where {
  private final StringBuilder text;
  private final List<Object> values = new ArrayList<>();

  Where(String condition) {
    text = new StringBuilder(" WHERE ").append(condition);
  }

  /** Adds a condition with one placeholder, unless its value is null. */
  Where and(String condition, @Nullable Object value) {
    return value == null ? this : andAll(condition, List.of(value));
  }

  Where andAll(String condition, List<?> bound) {
    text.append(" AND (").append(condition).append(')');
    values.addAll(bound);
    return this;
  }

  List<Object> values() {
    return values;
  }

  @Override
  public String toString() {
    return text + " ";
  }
}
