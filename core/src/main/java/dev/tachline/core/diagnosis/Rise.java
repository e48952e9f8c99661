package dev.tachline.core.diagnosis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A measure that got higher, in all requests or in those of one node or tenant.
 *
 * @param where the requests in which it shows
 * @param typical it moved the bulk of them, and not only the tail
 * @param factor how many times higher it is in the requests that it touched
 * @param marker a measure whose mean shows the rise, for finding its source
 */
record Rise(Periods where, boolean typical, double factor, Measure marker) {
  /** Tails are taken to thin out at least as fast as this power of the value. */
  private static final double TAIL_INDEX = 2.3;

  static Optional<Rise> of(Periods periods, Measure measure, Bar bar) {
    return of(periods, measure, bar, null);
  }

  /**
   * Looks at the whole first, and then for the part in which the rise is largest.
   *
   * @param episodes counts the separate events behind some extreme requests; null ignores extremes
   */
  static Optional<Rise> of(
      Periods periods,
      Measure measure,
      Bar bar,
      @Nullable Function<List<Observation>, Integer> episodes) {
    Measure floored = request -> measure.of(request) + bar.floor();
    Optional<Rise> whole =
        in(periods, floored, bar)
            .or(
                () ->
                    episodes == null
                        ? Optional.empty()
                        : extremes(periods, floored, bar, episodes));
    return whole.or(
        () ->
            periods.wholeAndParts().stream()
                .skip(1)
                .flatMap(part -> in(part, floored, bar).stream())
                .max(
                    Comparator.comparingDouble(
                        rise -> Math.log(rise.factor) * rise.where.after().size())));
  }

  /** The same test, on just these requests. */
  static Optional<Rise> in(Periods periods, Measure measure, Bar bar) {
    double[] before = measure.over(periods.before());
    Contrast typical = periods.contrast(measure.log());
    double factor = Math.exp(typical.difference());
    if (factor >= bar.typicalFactor() && periods.isSure(typical.z(), bar.z())) {
      return Optional.of(new Rise(periods, true, factor, measure.log()));
    }
    return tail(periods, measure, bar.tailFactor() * Samples.quantile(before, 0.95), 0.03, bar)
        .or(
            () ->
                tail(
                    periods,
                    measure,
                    1.5 * bar.tailFactor() * Samples.quantile(before, 0.99),
                    0.005,
                    bar));
  }

  static Optional<Rise> tail(
      Periods periods, Measure measure, double threshold, double leastShare, Bar bar) {
    Contrast share = periods.contrast(measure.above(threshold));
    boolean rose =
        share.difference() >= leastShare
            && share.after() >= 2.5 * share.before()
            && periods.isSure(share.z(), bar.z());
    return rose ? Optional.of(beyond(periods, measure, threshold)) : Optional.empty();
  }

  /** A few values far beyond all earlier ones are evidence too, if they have separate origins. */
  private static Optional<Rise> extremes(
      Periods periods, Measure measure, Bar bar, Function<List<Observation>, Integer> episodes) {
    double[] before = measure.over(periods.before());
    double highest = Samples.quantile(before, 1);
    for (double margin : new double[] {2, 4}) {
      List<Observation> extreme =
          periods.after().stream().filter(each -> measure.of(each) > margin * highest).toList();
      double expected = Math.pow(margin, -TAIL_INDEX) * periods.after().size() / before.length;
      double logChance = episodes.apply(extreme) * Math.log(expected / (1 + expected));
      // Near the thresholds in use, a normal tail is about exp(-z * z / 2 - 2).
      if (200 * extreme.size() >= periods.after().size()
          && periods.isSure(Math.sqrt(-2 * logChance - 4), bar.z())) {
        return Optional.of(beyond(periods, measure, margin * highest));
      }
    }
    return Optional.empty();
  }

  private static Rise beyond(Periods periods, Measure measure, double threshold) {
    List<Observation> high =
        periods.after().stream().filter(each -> measure.of(each) > threshold).toList();
    return new Rise(
        periods,
        false,
        measure.quantile(high, 0.5) / measure.quantile(periods.before(), 0.5),
        measure.above(threshold));
  }
}
