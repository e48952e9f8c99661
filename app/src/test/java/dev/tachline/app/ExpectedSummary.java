package dev.tachline.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares a summary with a worked case's {@code expected.json}. Percentiles may be off by 0.3%
 * plus 1 µs and other times by 1 µs. All else is exact. The summary may have more fields, but not
 * more groups, metrics, stages or missed targets.
 */
public final class ExpectedSummary {
  private static final Set<String> CLOSED = Set.of("key", "latency_ms", "stages_ms", "missed");
  private static final Set<String> TIMES = Set.of("mean", "min", "max");
  private static final double MICROSECOND_MILLIS = 0.001;

  /** Two correct divisions can differ in a double's last bits. */
  private static final double ROUNDING = 1e-9;

  private final List<String> differences = new ArrayList<>();

  private ExpectedSummary() {}

  public static void assertMatches(JsonNode expected, JsonNode actual) {
    var comparison = new ExpectedSummary();
    comparison.compare("", "", expected, actual);
    assertThat(comparison.differences).as("differences from the expected summary").isEmpty();
  }

  private void compare(String path, String name, JsonNode expected, JsonNode actual) {
    if (name.equals("groups") && expected.isArray() && actual.isArray()) {
      groups(expected, actual);
    } else if (expected.isObject() && actual.isObject()) {
      fields(path, name, expected, actual);
    } else if (!same(path, name, expected, actual)) {
      differences.add(path + ": expected " + expected + " but was " + actual);
    }
  }

  private void groups(JsonNode expected, JsonNode actual) {
    List<JsonNode> unmatched = new ArrayList<>();
    actual.forEach(unmatched::add);
    for (JsonNode group : expected) {
      JsonNode key = group.path("key");
      var found = unmatched.stream().filter(other -> other.path("key").equals(key)).findFirst();
      if (found.isPresent()) {
        unmatched.remove(found.get());
        compare(key.toString(), "", group, found.get());
      } else {
        differences.add("missing group " + key);
      }
    }
    unmatched.forEach(group -> differences.add("unexpected group " + group.path("key")));
  }

  private void fields(String path, String name, JsonNode expected, JsonNode actual) {
    for (Map.Entry<String, JsonNode> field : expected.properties()) {
      String key = field.getKey();
      compare(path + "." + key, key, field.getValue(), actual.path(key));
    }
    for (Map.Entry<String, JsonNode> field : actual.properties()) {
      if (CLOSED.contains(name) && !expected.has(field.getKey())) {
        differences.add(path + ": unexpected " + field);
      }
    }
  }

  private static boolean same(String path, String name, JsonNode expected, JsonNode actual) {
    if (!expected.isNumber() || !actual.isNumber()) {
      return expected.equals(actual);
    }
    double error = Math.abs(expected.doubleValue() - actual.doubleValue());
    if (path.contains("_ms.") && name.matches("p\\d+")) {
      return error <= 0.003 * expected.doubleValue() + MICROSECOND_MILLIS + ROUNDING;
    }
    if (path.contains("_ms.") && TIMES.contains(name)) {
      return error <= MICROSECOND_MILLIS + ROUNDING;
    }
    return name.equals("ratio")
        ? error <= ROUNDING
        : expected.decimalValue().compareTo(actual.decimalValue()) == 0;
  }
}
