package dev.tachline.config;

import dev.tachline.core.event.Limits;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Timeouts;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The top-level settings that decide results. */
final class PolicySections {
  private PolicySections() {}

  static Policy read(Section root) {
    return new Policy(
        labels(root.get("labels")),
        SloSection.read(root.get("slos")),
        PriceSection.read(root.get("prices")),
        timeouts(root.get("timeouts")),
        root.get("window").as(PolicySections::window).orElse(Policy.DEFAULT.window()));
  }

  private static List<String> labels(Setting setting) {
    Set<String> labels = new LinkedHashSet<>();
    for (Setting item : setting.items()) {
      Optional<String> name = item.required("Give a label's name.").as(Values::name);
      if (name.isPresent() && !labels.add(name.get())) {
        item.reject("is listed twice.");
      }
    }
    if (labels.size() > Limits.MAX_LABELS) {
      setting.fault("has " + labels.size() + " names. The limit is " + Limits.MAX_LABELS + ".");
    }
    return List.copyOf(labels);
  }

  private static Timeouts timeouts(Setting setting) {
    Section section = Section.of(setting, "lost", "incomplete", "horizon");
    return new Timeouts(
        section.get("lost").as(PolicySections::timeout).orElse(Timeouts.DEFAULT.lost()),
        section.get("incomplete").as(PolicySections::timeout).orElse(Timeouts.DEFAULT.incomplete()),
        section.get("horizon").as(PolicySections::timeout).orElse(Timeouts.DEFAULT.horizon()));
  }

  private static Duration timeout(String text) {
    Duration timeout = Durations.parse(text);
    if (timeout.toSeconds() < 1) {
      throw new IllegalArgumentException("is under 1s, the tick of the pipeline's clock.");
    }
    return timeout;
  }

  private static Duration window(String text) {
    Duration window = Durations.parse(text);
    if (!Policy.isWindow(window)) {
      throw new IllegalArgumentException(
          "is not whole seconds that divide a minute. Use one such as 1s, 5s, 10s, 30s or 1m.");
    }
    return window;
  }
}
