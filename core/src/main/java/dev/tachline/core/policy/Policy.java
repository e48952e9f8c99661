package dev.tachline.core.policy;

import dev.tachline.core.request.Identity;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The settings that decide results. Every engine that is given the same policy and events gives the
 * same answers.
 *
 * @param labels the labels that stored windows can be grouped by
 * @param slos the first that matches a request judges it
 * @param window the length of a window: whole seconds that divide a minute, so that windows roll up
 */
public record Policy(
    List<String> labels, List<Slo> slos, PriceList prices, Timeouts timeouts, Duration window)
    implements PolicySource {
  public static final Policy DEFAULT =
      new Policy(List.of(), List.of(), PriceList.DEFAULT, Timeouts.DEFAULT, Duration.ofSeconds(10));

  public Policy {
    labels = List.copyOf(labels);
    slos = List.copyOf(slos);
    if (!isWindow(window)) {
      throw new IllegalArgumentException(
          "A window of " + window + " is not whole seconds that divide a minute.");
    }
  }

  public static boolean isWindow(Duration length) {
    return length.toNanosPart() == 0 && length.toSeconds() > 0 && 60 % length.toSeconds() == 0;
  }

  @Override
  public Policy current() {
    return this;
  }

  public Policy withSlos(List<Slo> replacement) {
    return new Policy(labels, replacement, prices, timeouts, window);
  }

  /** By the name of the SLO, the default one included. */
  public Map<String, Double> objectives() {
    Map<String, Double> objectives = new HashMap<>();
    objectives.put(Slo.DEFAULT.name(), Slo.DEFAULT.objective());
    slos.forEach(slo -> objectives.put(slo.name(), slo.objective()));
    return objectives;
  }

  public Slo sloFor(Identity identity) {
    for (Slo slo : slos) {
      if (slo.match().matches(identity)) {
        return slo;
      }
    }
    return Slo.DEFAULT;
  }
}
