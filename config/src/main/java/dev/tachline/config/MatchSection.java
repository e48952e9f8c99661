package dev.tachline.config;

import dev.tachline.core.policy.Match;
import dev.tachline.core.summary.GroupBy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code match} of an SLO or a price rule. */
final class MatchSection {
  private static final String LABEL = GroupBy.LABEL_PREFIX;
  private static final String ADVICE = "Give a name or a pattern, or leave it out to match all.";

  private MatchSection() {}

  static Match read(Setting setting) {
    Section section =
        Section.open(setting)
            .allowOnly(
                List.of("model", "tenant", "use_case", LABEL + "NAME"),
                name -> name.equals("labels") || name.equals("node") || isLabel(name));
    if (section.entries().containsKey("node")) {
      // A real field, so "Did you mean model?" would mislead.
      section
          .get("node")
          .fault("cannot be matched on. Use model, tenant, use_case or labels.NAME.");
    }
    Map<String, String> labels = new HashMap<>();
    Section.open(section.get("labels"))
        .entries()
        .forEach((name, entry) -> addLabel(labels, name, entry));
    section
        .entries()
        .forEach(
            (name, entry) -> {
              if (isLabel(name)) {
                addLabel(labels, name.substring(LABEL.length()), entry);
              }
            });
    return new Match(
        pattern(section.get("model")),
        pattern(section.get("tenant")),
        pattern(section.get("use_case")),
        labels);
  }

  /** A name that stays the same when entries are added or reordered. */
  static String describe(Match match) {
    StringJoiner text = new StringJoiner(",").setEmptyValue("all");
    Optional.ofNullable(match.model()).ifPresent(model -> text.add("model=" + model));
    Optional.ofNullable(match.tenant()).ifPresent(tenant -> text.add("tenant=" + tenant));
    Optional.ofNullable(match.useCase()).ifPresent(useCase -> text.add("use_case=" + useCase));
    new TreeMap<>(match.labels()).forEach((name, value) -> text.add(LABEL + name + "=" + value));
    return text.toString();
  }

  private static boolean isLabel(String name) {
    return name.startsWith(LABEL) && name.length() > LABEL.length();
  }

  private static void addLabel(Map<String, String> labels, String name, Setting entry) {
    String pattern = pattern(entry);
    if (pattern != null && labels.put(name, pattern) != null) {
      entry.fault("is also set under labels. Keep one.");
    }
  }

  /** A forgotten value must not turn one tenant's rule into everyone's. */
  private static @Nullable String pattern(Setting setting) {
    return setting.node() == null ? null : setting.required(ADVICE).text().orElse(null);
  }
}
