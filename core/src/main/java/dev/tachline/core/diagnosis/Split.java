package dev.tachline.core.diagnosis;

import dev.tachline.core.request.Identity;
import dev.tachline.core.summary.GroupBy;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two groups of requests to compare.
 *
 * @param baseline null for all that is not the candidate
 */
public record Split(GroupBy dimension, @Nullable String baseline, String candidate) {
  /**
   * Reads {@code labels.version=v1,v2}, or {@code labels.version=v2} for v2 against the rest.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Split parse(String text) {
    String[] halves = text.split("=", 2);
    String name = halves[0].strip();
    List<String> values =
        halves.length < 2
            ? List.of()
            : Arrays.stream(halves[1].split(",", -1)).map(String::strip).toList();
    boolean known = GroupBy.FIXED_DIMENSIONS.contains(name) || name.matches("labels\\..+");
    if (!known
        || values.isEmpty()
        || values.size() > 2
        || values.contains("")
        || values.stream().distinct().count() < values.size()) {
      throw new IllegalArgumentException(
          "Cannot compare \""
              + text
              + "\". Give labels.NAME, node, model, tenant or use_case with two values, as in labels.version=v1,v2, or with one to compare it with the rest.");
    }
    return new Split(
        new GroupBy(List.of(name)),
        values.size() == 2 ? values.get(0) : null,
        values.get(values.size() - 1));
  }

  public String name() {
    return dimension.dimensions().get(0);
  }

  /** Whether the request is on the candidate's side; null if it is on neither. */
  @Nullable Boolean isCandidate(Identity identity) {
    String value = dimension.keyOf(identity).get(0);
    if (value.equals(candidate)) {
      return true;
    }
    return (baseline == null || baseline.equals(value)) ? false : null;
  }
}
