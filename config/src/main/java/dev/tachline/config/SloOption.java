package dev.tachline.config;

import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Slo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads an SLO given on the command line. */
public final class SloOption {
  private SloOption() {}

  /**
   * Reads targets such as {@code ttft=500ms,tpot=50ms} into an SLO that matches every request.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Slo parse(String text) {
    Map<String, Duration> targets = new HashMap<>();
    List<String> faults = new ArrayList<>();
    for (String pair : text.split(",", -1)) {
      int equals = pair.indexOf('=');
      String name = pair.substring(0, Math.max(0, equals)).strip();
      String value = pair.substring(equals + 1).strip();
      if (name.isEmpty()) {
        faults.add("\"" + pair + "\" is not TARGET=DURATION, as in ttft=500ms,tpot=50ms.");
      } else if (!Slo.isTarget(name)) {
        faults.add(name + " " + SloSection.notATarget(name));
      } else {
        try {
          if (targets.put(name, Durations.parse(value)) != null) {
            faults.add(name + " is given twice.");
          }
        } catch (IllegalArgumentException e) {
          faults.add(name + " (\"" + value + "\") " + e.getMessage());
        }
      }
    }
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(Faults.printable(String.join(" ", faults)));
    }
    return new Slo("command-line", Match.ALL, targets, Slo.DEFAULT.objective());
  }
}
