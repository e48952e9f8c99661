package dev.tachline.app.api;

import dev.tachline.app.route.Call;
import dev.tachline.app.route.Range;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.SummaryQuery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads which stored windows a call selects, and how it groups them. */
final class SummaryParameters {
  static final List<String> NAMES =
      Stream.of(
              List.of("from", "to", "group_by"), GroupBy.FIXED_DIMENSIONS, List.of(Call.ANY_LABEL))
          .flatMap(List::stream)
          .toList();

  private SummaryParameters() {}

  /**
   * Makes the query.
   *
   * @param labels those that stored windows hold
   */
  static SummaryQuery parse(Call call, GroupBy fallback, List<String> labels) {
    Map<String, String> filters = new HashMap<>();
    for (String dimension : GroupBy.FIXED_DIMENSIONS) {
      String value = call.text(dimension);
      if (value != null) {
        filters.put(dimension, value);
      }
    }
    call.labels().forEach((name, value) -> filters.put(GroupBy.LABEL_PREFIX + name, value));
    GroupBy groupBy = groupBy(call.list("group_by"), fallback);
    Stream.concat(filters.keySet().stream(), groupBy.dimensions().stream())
        .forEach(dimension -> requireStored(dimension, labels));
    Range range = call.range();
    return new SummaryQuery(range.from(), range.to(), groupBy, filters);
  }

  private static void requireStored(String name, List<String> labels) {
    if (name.startsWith(GroupBy.LABEL_PREFIX)
        && !labels.contains(name.substring(GroupBy.LABEL_PREFIX.length()))) {
      throw new IllegalArgumentException(
          "Stored windows do not hold "
              + name
              + ". They hold the labels that the configuration lists, now "
              + labels
              + ".");
    }
  }

  private static GroupBy groupBy(List<String> words, GroupBy fallback) {
    try {
      return words.isEmpty() ? fallback : GroupBy.parse(String.join(",", words));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("group_by: " + e.getMessage(), e);
    }
  }
}
