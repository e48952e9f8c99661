package dev.tachline.core.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One model's requests on the two sides of a comparison, each in order of arrival.
 *
 * @param atMicros where the sides meet; null for two groups that ran at the same time
 * @param caution added to every threshold of significance, for each further look at the same data
 * @param subject which requests these are, as in " on node a"; empty for all
 */
record Periods(
    List<Observation> before,
    List<Observation> after,
    @Nullable Long atMicros,
    double caution,
    String subject) {
  /** A node or tenant needs this many requests on a side to be judged alone. */
  static final int MIN_REQUESTS = 8;

  private static final int MAX_PARTS = 256;

  Contrast contrast(Measure measure) {
    return Contrast.of(measure.over(before), measure.over(after));
  }

  boolean isSure(double z, double threshold) {
    return z >= threshold + caution;
  }

  Periods where(Predicate<Observation> test) {
    return new Periods(
        before.stream().filter(test).toList(),
        after.stream().filter(test).toList(),
        atMicros,
        caution,
        subject);
  }

  /** Without the earlier requests that were still being answered when things changed. */
  Periods settled() {
    List<Observation> done =
        before.stream().filter(each -> atMicros == null || each.finishMicros <= atMicros).toList();
    return 2 * done.size() < before.size()
        ? this
        : new Periods(done, after, atMicros, caution, subject);
  }

  /** The requests of a source, where it has enough of them to stand alone, and otherwise all. */
  Periods of(Source source) {
    Periods own = where(source::covers);
    // A new node is held against the old ones.
    List<Observation> baseline =
        own.before.isEmpty() && source.tenant() == null ? before : own.before;
    return Math.min(baseline.size(), own.after.size()) < MIN_REQUESTS
        ? this
        : new Periods(baseline, own.after, atMicros, caution, source.words());
  }

  Stream<Observation> both() {
    return Stream.concat(before.stream(), after.stream());
  }

  /** Whether most requests on both sides have this measure. */
  boolean has(Measure measure) {
    return 2 * measure.over(before).length > before.size()
        && 4 * measure.over(after).length > after.size();
  }

  /** The whole, then each of the largest nodes and tenants, with the caution that so many need. */
  List<Periods> wholeAndParts() {
    List<Periods> parts = new ArrayList<>();
    for (Dimension dimension : Dimension.values()) {
      Map<String, List<Observation>> earlier = dimension.group(before);
      dimension
          .group(after)
          .forEach(
              (name, later) -> {
                List<Observation> baseline =
                    earlier.getOrDefault(name, dimension == Dimension.NODE ? before : List.of());
                if (!name.isEmpty()
                    && later.size() < after.size()
                    && Math.min(later.size(), baseline.size()) >= MIN_REQUESTS) {
                  parts.add(
                      new Periods(
                          baseline,
                          later,
                          atMicros,
                          caution,
                          (dimension == Dimension.NODE ? " on node " : " for tenant ") + name));
                }
              });
    }
    parts.sort(Comparator.comparingInt(part -> -part.after.size()));
    int count = Math.min(parts.size(), MAX_PARTS);
    // Bonferroni's correction, as it moves a threshold near 3.5.
    double more = Math.sqrt(3.5 * 3.5 + 2 * Math.log(Math.max(1, count))) - 3.5;
    List<Periods> all = new ArrayList<>(List.of(this));
    for (Periods part : parts.subList(0, count)) {
      all.add(new Periods(part.before, part.after, atMicros, caution + more, part.subject));
    }
    return all;
  }

  /**
   * The measure less its baseline mean for the same tenant or node, so that a mix cannot move it.
   */
  Measure within(Dimension dimension, Measure measure) {
    double overall = measure.mean(before);
    Map<String, Double> means = new HashMap<>();
    dimension
        .group(before)
        .forEach(
            (name, requests) -> {
              double[] values = measure.over(requests);
              if (values.length >= MIN_REQUESTS / 2) {
                means.put(name, Samples.mean(values));
              }
            });
    return request -> measure.of(request) - means.getOrDefault(dimension.of(request), overall);
  }
}
