package dev.tachline.core.diagnosis;

import dev.tachline.core.request.Identity;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Whether more work arrived. Retries of failed requests are a symptom, and do not count. */
final class Traffic {
  private static final double LEAST_FACTOR = 1.15;

  private final Periods periods;
  private final Contrast rate;
  private final double secondsBefore;
  private final double secondsAfter;
  private final long fromMicros;
  private final long atMicros;
  private final long toMicros;

  /** Nodes on each side of a comparison of groups, whose traffic is compared node for node. */
  private final int nodesBefore;

  private final int nodesAfter;

  Traffic(Periods all) {
    periods = all.where(each -> !each.retry);
    Long at = all.atMicros();
    // The last arrival ends the period: later ones may be missing, as they have not finished.
    fromMicros = all.before().get(0).arrivalMicros;
    toMicros = all.after().get(all.after().size() - 1).arrivalMicros;
    atMicros = at == null ? 0 : at;
    secondsBefore = seconds(fromMicros, endBefore(all));
    secondsAfter = seconds(startAfter(all), toMicros);
    nodesBefore = at == null ? Dimension.NODE.group(all.before()).size() : 1;
    nodesAfter = at == null ? Dimension.NODE.group(all.after()).size() : 1;
    boolean comparable =
        at != null
            || Collections.disjoint(
                Dimension.NODE.group(all.before()).keySet(),
                Dimension.NODE.group(all.after()).keySet());
    rate = comparable ? rateOf(periods) : new Contrast(1, 1, 0);
  }

  boolean rose(double z) {
    return rate.ratio() >= LEAST_FACTOR && periods.isSure(rate.z(), z);
  }

  double factor() {
    return rate.ratio();
  }

  /** A lead, if arrivals rose and something got worse with them. */
  Optional<Lead> lead(double z, Waits waits, Symptom symptom, Periods where) {
    String queue = symptom == Symptom.TTFT ? waits.queueWords(where) + " " : "";
    Lead.Basis basis = symptom == Symptom.TTFT ? waits.basis() : Lead.Basis.MEASURED;
    if (rose(z)) {
      String tenant = source();
      String reason =
          queue
              + "Arrivals rose "
              + Words.times(factor())
              + ", from "
              + Words.number(rate.before())
              + " to "
              + Words.number(rate.after())
              + " a second"
              + (periods.atMicros() == null ? " on each node" : "")
              + (tenant == null ? "." : ", mostly from tenant " + tenant + ".");
      return Optional.of(
          new Lead(
              Cause.TRAFFIC_UP, symptom, where, new Source(null, tenant), factor(), basis, reason));
    }
    return heavyTenant(z, waits.tokens)
        .or(this::longerAnswers)
        .map(
            surge ->
                new Lead(
                    Cause.TRAFFIC_UP,
                    symptom,
                    where,
                    new Source(null, surge.tenant),
                    surge.factor,
                    basis,
                    queue + surge.words));
  }

  private record Surge(@Nullable String tenant, double factor, String words) {}

  /** A tenant with large requests can add much work and few arrivals. */
  private Optional<Surge> heavyTenant(double z, Measure tokens) {
    Map<String, List<Observation>> earlier = Dimension.TENANT.group(periods.before());
    double usualWork = Arrays.stream(tokens.over(periods.before())).sum() / secondsBefore;
    Surge largest = null;
    for (Map.Entry<String, List<Observation>> tenant :
        Dimension.TENANT.group(periods.after()).entrySet()) {
      List<Observation> before = earlier.getOrDefault(tenant.getKey(), List.of());
      double added = tenant.getValue().size() / secondsAfter - before.size() / secondsBefore;
      double factor = 1 + added * tokens.mean(before) / usualWork;
      if (periods.atMicros() != null && factor >= (largest == null ? 1.3 : largest.factor)) {
        Contrast own = rateOf(periods.where(each -> each.tenant.equals(tenant.getKey())));
        if (periods.isSure(own.z(), z + 0.5)) {
          largest =
              new Surge(
                  tenant.getKey(),
                  factor,
                  "Arrivals from tenant "
                      + tenant.getKey()
                      + " rose "
                      + Words.times(own.ratio())
                      + ", and the fleet's prompt tokens "
                      + Words.times(factor)
                      + " with them.");
        }
      }
    }
    return Optional.ofNullable(largest);
  }

  private Optional<Surge> longerAnswers() {
    Measure output = each -> each.outputTokens;
    Contrast typical = periods.contrast(output.log());
    Contrast mean = periods.contrast(output);
    if (mean.ratio() < 1.3 || !periods.isSure(typical.z(), Bar.SURE)) {
      return Optional.empty();
    }
    return Optional.of(
        new Surge(
            Source.tenantOf(periods, output.log()).tenant(),
            mean.ratio(),
            "Arrivals held, but the mean answer grew from "
                + Words.number(mean.before())
                + " to "
                + Words.number(mean.after())
                + " tokens."));
  }

  /** The tenant with most of the added arrivals, unless the others grew much as it did. */
  private @Nullable String source() {
    Map<String, Double> added = new TreeMap<>();
    periods
        .before()
        .forEach(each -> added.merge(each.tenant, -1 / secondsBefore / nodesBefore, Double::sum));
    periods
        .after()
        .forEach(each -> added.merge(each.tenant, 1 / secondsAfter / nodesAfter, Double::sum));
    Map.Entry<String, Double> top = Collections.max(added.entrySet(), Map.Entry.comparingByValue());
    Contrast own = rateOf(periods.where(each -> each.tenant.equals(top.getKey())));
    Contrast others = rateOf(periods.where(each -> !each.tenant.equals(top.getKey())));
    boolean othersHeld = !(others.ratio() - 1 > Source.MOST_ELSEWHERE * (own.ratio() - 1));
    boolean unnamed = added.size() == 1 && top.getKey().equals(Identity.DEFAULT_TENANT);
    return !unnamed && othersHeld && top.getValue() >= Source.LEAST_SHARE * rate.difference()
        ? top.getKey()
        : null;
  }

  private Contrast rateOf(Periods some) {
    double[] before = rootRates(some.before(), fromMicros, secondsBefore, nodesBefore);
    double[] after =
        rootRates(some.after(), toMicros - (long) (secondsAfter * 1e6), secondsAfter, nodesAfter);
    return new Contrast(
        some.before().size() / secondsBefore / nodesBefore,
        some.after().size() / secondsAfter / nodesAfter,
        Contrast.of(before, after).z());
  }

  /** The square root evens out the scatter of counts, which grows with their mean. */
  private static double[] rootRates(
      List<Observation> requests, long startMicros, double seconds, int nodes) {
    double[] counts = new double[Contrast.BLOCKS];
    for (Observation request : requests) {
      int block = (int) (seconds(startMicros, request.arrivalMicros) / seconds * counts.length);
      counts[Math.min(block, counts.length - 1)]++;
    }
    return Arrays.stream(counts)
        .map(count -> Math.sqrt(count * Contrast.BLOCKS / seconds / nodes))
        .toArray();
  }

  private long endBefore(Periods all) {
    return edge(all, all.before(), all.before().get(all.before().size() - 1).arrivalMicros);
  }

  private long startAfter(Periods all) {
    return edge(all, all.after(), all.after().get(0).arrivalMicros);
  }

  /** A side reaches to the time in question, unless its recording broke off or began later. */
  private long edge(Periods all, List<Observation> side, long nearestMicros) {
    long longestPauseMicros = 0;
    for (int i = 1; i < side.size(); i++) {
      longestPauseMicros =
          Math.max(longestPauseMicros, side.get(i).arrivalMicros - side.get(i - 1).arrivalMicros);
    }
    boolean apart =
        all.atMicros() == null || Math.abs(nearestMicros - atMicros) > 4 * longestPauseMicros;
    return apart ? nearestMicros : atMicros;
  }

  private static double seconds(long fromMicros, long toMicros) {
    return (double) Math.max(1, toMicros - fromMicros) / 1e6;
  }
}
