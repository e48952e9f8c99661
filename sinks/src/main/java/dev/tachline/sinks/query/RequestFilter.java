package dev.tachline.sinks.query;

import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Dialect;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Which requests a search wants: those that finished in the range and meet every other condition.
 *
 * @param fromMicros the least long for no limit, as the greatest is for {@code toMicros}
 * @param fields the values allowed, by the name of one of {@link #FIELDS}
 * @param missed targets, of which one must have been missed; {@link #ANY_TARGET} stands for all
 * @param floorsMicros the least that each figure may be
 */
public record RequestFilter(
    long fromMicros,
    long toMicros,
    Map<String, List<String>> fields,
    Map<String, String> labels,
    List<String> missed,
    Map<Slowness, Double> floorsMicros) {
  public static final String ANY_TARGET = "any";
  public static final List<String> FIELDS =
      List.of(
          "request_id",
          "parent_id",
          "trace_id",
          "tenant",
          "model",
          "node",
          "use_case",
          "slo",
          "error_type",
          "status",
          "verdict");

  public RequestFilter {
    if (!FIELDS.containsAll(fields.keySet())) {
      throw new IllegalArgumentException("Requests can be searched only by " + FIELDS + ".");
    }
  }

  /** The requests of a range that have each of these values. */
  public static RequestFilter of(long fromMicros, long toMicros, Map<String, List<String>> fields) {
    return new RequestFilter(fromMicros, toMicros, fields, Map.of(), List.of(), Map.of());
  }

  Conditions conditions(Dialect dialect) {
    Conditions where = new Conditions().andWithin("finish_us", fromMicros, toMicros);
    fields.forEach((column, values) -> anyOf(where, column + " = ?", values));
    labels.forEach((name, value) -> where.and(dialect.jsonText("labels") + " = ?", name, value));
    if (missed.contains(ANY_TARGET)) {
      where.and("missed <> '[]'");
    } else {
      anyOf(where, dialect.jsonHas("missed"), missed);
    }
    floorsMicros.forEach((figure, micros) -> where.and(figure.column() + " >= ?", micros));
    return where;
  }

  private static void anyOf(Conditions where, String condition, List<String> values) {
    if (!values.isEmpty()) {
      where.and(
          String.join(" OR ", Collections.nCopies(values.size(), condition)), values.toArray());
    }
  }
}
