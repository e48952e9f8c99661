package dev.tachline.app.api;

import dev.tachline.app.route.Call;
import dev.tachline.app.route.Range;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.SummaryQuery;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads which stored windows a call selects, and how it groups them. */
public final class SummaryParameters {
  public static final List<String> NAMES =
      Stream.of(
              List.of("from", "to", "group_by"), GroupBy.FIXED_DIMENSIONS, List.of(Call.ANY_LABEL))
          .flatMap(List::stream)
          .toList();

  public static final List<String> WITH_STEP =
      Stream.concat(NAMES.stream(), Stream.of("step")).toList();

  private static final Pattern STEP = Pattern.compile("([1-9][0-9]{0,6})([smhd]?)");

  private SummaryParameters() {}

  /**
   * Makes the query.
   *
   * @param labels those that stored windows hold
   */
  public static SummaryQuery parse(Call call, GroupBy fallback, List<String> labels) {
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

  /** The parameter {@code step}, as in 10s, 5m, 1h or 1d, or in plain seconds. Null if absent. */
  public static @Nullable Duration step(Call call) {
    String text = call.text("step");
    if (text == null) {
      return null;
    }
    Matcher parts = STEP.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "step (\"" + text + "\") is not a length of time, such as 10s, 5m, 1h or 1d.");
    }
    long amount = Long.parseLong(parts.group(1));
    return switch (parts.group(2)) {
      case "d" -> Duration.ofDays(amount);
      case "h" -> Duration.ofHours(amount);
      case "m" -> Duration.ofMinutes(amount);
      default -> Duration.ofSeconds(amount);
    };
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
