package dev.tachline.app.api;

import dev.tachline.config.Spelling;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.SummaryQuery;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a summary's query string. An empty value counts as none. */
final class SummaryParameters {
  private static final List<String> NAMES =
      Stream.concat(Stream.of("from", "to", "group_by"), GroupBy.FIXED_DIMENSIONS.stream())
          .toList();

  private SummaryParameters() {}

  /**
   * Makes the query.
   *
   * @param labels those that stored windows hold
   * @throws IllegalArgumentException with a message for the caller
   */
  static SummaryQuery parse(List<Map.Entry<String, String>> parameters, List<String> labels) {
    Map<String, String> values = new HashMap<>();
    for (Map.Entry<String, String> parameter : parameters) {
      String name = parameter.getKey();
      requireKnown(name, labels);
      if (!parameter.getValue().isEmpty()) {
        values.merge(name, parameter.getValue(), (first, second) -> join(name, first, second));
      }
    }
    Instant from = time("from", values.remove("from"));
    Instant to = time("to", values.remove("to"));
    if (from != null && to != null && from.isAfter(to)) {
      throw new IllegalArgumentException("from (" + from + ") is after to (" + to + ").");
    }
    GroupBy groupBy = groupBy(values.remove("group_by"));
    groupBy.dimensions().forEach(dimension -> requireKnown(dimension, labels));
    return new SummaryQuery(from, to, groupBy, values);
  }

  private static String join(String name, String first, String second) {
    if (name.equals("group_by")) {
      return first + "," + second;
    }
    if (!first.equals(second)) {
      throw new IllegalArgumentException(name + " is given twice. Give one value.");
    }
    return first;
  }

  private static void requireKnown(String name, List<String> labels) {
    if (name.startsWith(GroupBy.LABEL_PREFIX)) {
      if (!labels.contains(name.substring(GroupBy.LABEL_PREFIX.length()))) {
        throw new IllegalArgumentException(
            "Stored windows do not hold "
                + name
                + ". They hold the labels that the configuration lists, now "
                + labels
                + ".");
      }
    } else if (!NAMES.contains(name)) {
      throw new IllegalArgumentException(
          "Unknown parameter \""
              + name
              + "\". "
              + Spelling.nearest(name, NAMES)
                  .map(nearest -> "Did you mean " + nearest + "?")
                  .orElse("Use " + String.join(", ", NAMES) + " or labels.NAME."));
    }
  }

  private static GroupBy groupBy(@Nullable String text) {
    try {
      return text == null ? GroupBy.DEFAULT : GroupBy.parse(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("group_by: " + e.getMessage(), e);
    }
  }

  private static @Nullable Instant time(String name, @Nullable String text) {
    if (text == null) {
      return null;
    }
    String problem =
        name + " (\"" + text + "\") is not an RFC 3339 time, such as 2026-03-02T10:00:00Z.";
    if (!text.matches("\\d{4}-.*")) {
      throw new IllegalArgumentException(problem);
    }
    // An unescaped + arrives as a space. So may the T, which RFC 3339 allows.
    String repaired =
        text.replaceFirst("^(.{10}) ", "$1T").replaceFirst(" (?=\\d\\d:\\d\\d$)", "+");
    try {
      return OffsetDateTime.parse(repaired).toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }
}
