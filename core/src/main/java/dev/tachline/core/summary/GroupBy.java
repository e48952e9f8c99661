package dev.tachline.core.summary;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.request.Identity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The dimensions that a report is split by, in order. None gives one group. */
public record GroupBy(List<String> dimensions) {
  public static final String LABEL_PREFIX = "labels.";
  public static final List<String> FIXED_DIMENSIONS =
      List.of("model", "tenant", "use_case", "node");
  public static final GroupBy DEFAULT = new GroupBy(List.of("model", "tenant"));

  public GroupBy {
    dimensions = dimensions.stream().distinct().toList();
    for (String name : dimensions) {
      if (!FIXED_DIMENSIONS.contains(name)
          && !(name.startsWith(LABEL_PREFIX) && name.length() > LABEL_PREFIX.length())) {
        throw new IllegalArgumentException(
            "Cannot group by \""
                + name
                + "\". Give none, or any of model, tenant, use_case, node and labels.NAME.");
      }
    }
  }

  /**
   * Reads {@code none} or a comma-separated list.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static GroupBy parse(String text) {
    if (text.strip().equals("none")) {
      return new GroupBy(List.of());
    }
    return new GroupBy(Arrays.stream(text.split(",", -1)).map(String::strip).toList());
  }

  /** The identity's value in each dimension. An absent one is the empty string. */
  public List<String> keyOf(Identity identity) {
    List<String> key = new ArrayList<>(dimensions.size());
    for (String name : dimensions) {
      String value =
          switch (name) {
            case "model" -> identity.model();
            case "tenant" -> identity.tenant();
            case "use_case" -> identity.useCase();
            case "node" -> identity.node();
            default -> identity.labels().get(name.substring(LABEL_PREFIX.length()));
          };
      key.add(requireNonNullElse(value, ""));
    }
    return key;
  }

  /** A key with the name of each dimension. */
  public Map<String, String> named(List<String> values) {
    Map<String, String> key = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      key.put(dimensions.get(i), values.get(i));
    }
    return key;
  }

  /** The order in which groups are listed. */
  public static int compareKeys(List<String> left, List<String> right) {
    return Arrays.compare(left.toArray(String[]::new), right.toArray(String[]::new));
  }
}
