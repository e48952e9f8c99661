package dev.tachline.config;

import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Slo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.MappingNode;

/** The {@code slos} list. */
final class SloSection {
  private static final List<String> TARGETS =
      Stream.concat(Slo.METRIC_TARGETS.stream(), Stream.of(Slo.STAGE_PREFIX + "NAME")).toList();
  private static final Set<String> USUAL_STAGES =
      Set.of("queue", "prefill", "kv_transfer", "network", "retrieval", "tool");

  private SloSection() {}

  static List<Slo> read(Setting setting) {
    List<Slo> slos = new ArrayList<>();
    Map<String, String> pathsByName = new HashMap<>();
    for (Setting item : setting.items()) {
      Section section =
          Section.of(
              item.required("Give its targets, or remove it."),
              "name",
              "match",
              "targets",
              "objective");
      Match match = MatchSection.read(section.get("match"));
      String name =
          section
              .get("name")
              .as(Values::name)
              .orElseGet(() -> unusedName(match, pathsByName.keySet()));
      String earlier = pathsByName.putIfAbsent(name, item.path());
      if (earlier != null) {
        section
            .get("name")
            .reject("is already the name of " + earlier + ". Each SLO needs its own.");
      }
      double objective =
          section.get("objective").as(SloSection::objective).orElse(Slo.DEFAULT.objective());
      slos.add(new Slo(name, match, targets(section.get("targets")), objective));
    }
    return slos;
  }

  static String notATarget(String name) {
    return "is not a target. "
        + (name.equals("max_gap")
            ? "Did you mean itl? It is the ceiling on the longest gap."
            : metricAdvice(name, TARGETS));
  }

  /**
   * What was meant by a name that is none of {@code choices}, such as a stage without its prefix.
   */
  static String metricAdvice(String name, List<String> choices) {
    return USUAL_STAGES.contains(name)
        ? "Did you mean " + Slo.STAGE_PREFIX + name + "?"
        : Spelling.advice(name, choices);
  }

  private static String unusedName(Match match, Set<String> taken) {
    String base = MatchSection.describe(match);
    String name = base;
    for (int copy = 2; taken.contains(name); copy++) {
      name = base + "#" + copy;
    }
    return name;
  }

  private static Map<String, Duration> targets(Setting setting) {
    if (setting.node() == null) {
      return Slo.DEFAULT.targets();
    }
    Map<String, Setting> entries = Section.open(setting).entries();
    if (entries.isEmpty() && (setting.isAbsent() || setting.node() instanceof MappingNode)) {
      setting.fault("is empty. Give at least one, as in {ttft: 500ms}.");
    }
    Map<String, Duration> targets = new HashMap<>();
    entries.forEach(
        (name, entry) -> {
          if (Slo.isTarget(name)) {
            entry
                .required("Give a duration, as in 500ms.")
                .as(Durations::parse)
                .ifPresent(ceiling -> targets.put(name, ceiling));
          } else {
            entry.fault(notATarget(name));
          }
        });
    return targets;
  }

  private static double objective(String text) {
    double share = text.strip().endsWith("%") ? 0 : Values.decimal(text).doubleValue();
    if (share <= 0 || share >= 1) {
      throw new IllegalArgumentException("is not a share above 0 and below 1. Write 0.99 for 99%.");
    }
    return share;
  }
}
