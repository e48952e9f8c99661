package dev.tachline.core.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.request.Identity;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The one node and the one tenant that a change comes from. Each is null where there is none. */
record Source(@Nullable String node, @Nullable String tenant) {
  static final Source NONE = new Source(null, null);

  /** A source has at least this share of the whole change. */
  static final double LEAST_SHARE = 0.6;

  /** And the others change by no more than this share of what it does. */
  static final double MOST_ELSEWHERE = 0.3;

  static Source of(Periods periods, Measure marker) {
    return new Source(
        find(periods, Dimension.NODE, marker), find(periods, Dimension.TENANT, marker));
  }

  static Source nodeOf(Periods periods, Measure marker) {
    return new Source(find(periods, Dimension.NODE, marker), null);
  }

  static Source tenantOf(Periods periods, Measure marker) {
    Set<String> tenants = Dimension.TENANT.group(periods.after()).keySet();
    // What a model's only tenant sends comes from that tenant.
    boolean alone = tenants.size() == 1 && !tenants.contains(Identity.DEFAULT_TENANT);
    return new Source(
        null, alone ? tenants.iterator().next() : find(periods, Dimension.TENANT, marker));
  }

  /** Being the busiest is not enough: the others must have been spared. */
  private static @Nullable String find(Periods periods, Dimension dimension, Measure marker) {
    Measure change = periods.within(dimension, marker);
    Map<String, List<Observation>> groups = dimension.group(periods.after());
    if (groups.isEmpty()) {
      return null;
    }
    Map<String, Double> totals = new TreeMap<>();
    groups.forEach(
        (name, requests) -> totals.put(name, Arrays.stream(change.over(requests)).sum()));
    String top = Collections.max(totals.entrySet(), Map.Entry.comparingByValue()).getKey();
    if (top.isEmpty()) {
      return null;
    }
    if (groups.size() == 1) {
      return dimension == Dimension.NODE ? top : null;
    }
    double[] own = change.over(requireNonNull(groups.get(top)));
    double[] others =
        change.over(
            periods.after().stream().filter(each -> !dimension.of(each).equals(top)).toList());
    double gain = Samples.mean(own);
    double elsewhere = Samples.mean(others);
    // The others' own scatter is the yardstick, since a source may have only a few requests.
    double error =
        Math.sqrt(
            Math.max(
                    Samples.variance(others),
                    gain * (1 - gain) * (isShare(marker, periods) ? 1 : 0))
                / others.length);
    boolean alone =
        gain > 0
            && elsewhere <= MOST_ELSEWHERE * gain
            && gain - elsewhere >= 2 * error
            && gain * own.length
                >= LEAST_SHARE * (gain * own.length + (elsewhere - error) * others.length)
            && totals.entrySet().stream()
                .noneMatch(
                    other ->
                        !other.getKey().equals(top)
                            && isRival(
                                change.over(requireNonNull(groups.get(other.getKey()))),
                                gain,
                                own.length));
    return alone ? top : null;
  }

  private static boolean isShare(Measure marker, Periods periods) {
    return Arrays.stream(marker.over(periods.after())).allMatch(value -> value == 0 || value == 1);
  }

  /** A second node or tenant that was hit about as hard. */
  private static boolean isRival(double[] changes, double gain, int topRequests) {
    return changes.length >= Math.max(Periods.MIN_REQUESTS, topRequests / 4)
        && Samples.mean(changes) > 0.6 * gain;
  }

  /** As in " on node a for tenant b", or nothing. */
  String words() {
    return (node == null ? "" : " on node " + node)
        + (tenant == null ? "" : " for tenant " + tenant);
  }

  boolean covers(Observation request) {
    return (node == null || node.equals(request.node))
        && (tenant == null || tenant.equals(request.tenant));
  }
}
