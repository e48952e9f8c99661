package dev.tachline.sinks.prometheus;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowKey.Scope;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The series of one scope. The busiest keep their names, and the rest count as {@code other}.
 *
 * <p>Counts never move from one series to another, which Prometheus would read as traffic. One that
 * loses its place stands still until its last step has been scraped, and then goes.
 */
final class CappedSeries {
  private static final Logger LOG = LoggerFactory.getLogger(CappedSeries.class);
  private static final long LEAVING_MILLIS = Duration.ofMinutes(5).toMillis();
  private static final int MAX_FOLDED_MODELS = 50;
  private static final int MAX_CANDIDATES = 10_000;

  /** A folded series needs twice the requests and this many more, so that equals do not swap. */
  private static final int LEAD_REQUESTS = 10;

  private final Scope scope;
  private final int cap;
  private final Map<Labels, SeriesTotals> named = new HashMap<>();
  private final Map<Labels, Leaving> leaving = new HashMap<>();
  private final Map<Labels, SeriesTotals> folded = new HashMap<>();
  private final Ranking<Labels> holders;
  private final Ranking<Labels> candidates;
  private long foldedRequests;

  private record Leaving(SeriesTotals totals, long untilMillis) {}

  CappedSeries(Scope scope, int cap, long nowMillis) {
    this.scope = scope;
    this.cap = cap;
    holders = new Ranking<>(Integer.MAX_VALUE, nowMillis);
    candidates = new Ranking<>(MAX_CANDIDATES, nowMillis);
  }

  void advanceTo(long nowMillis) {
    holders.age(nowMillis);
    candidates.age(nowMillis);
    leaving.values().removeIf(each -> each.untilMillis() <= nowMillis);
  }

  void add(WindowKey key, Labels labels, Summary part, long nowMillis) {
    long requests = Math.max(0, part.requests());
    SeriesTotals totals = named.get(labels);
    if (totals != null) {
      holders.add(labels, (double) requests);
    } else if (findsPlace(labels, candidates.add(labels, (double) requests), nowMillis)) {
      Leaving back = leaving.remove(labels);
      totals = back != null ? back.totals() : new SeriesTotals(scope, labels, nowMillis);
      named.put(labels, totals);
      holders.add(labels, candidates.remove(labels));
    } else {
      totals = foldedFor(key, nowMillis);
      foldedRequests += requests;
    }
    totals.add(part);
  }

  void remove(Predicate<Labels> unwanted) {
    named.keySet().removeIf(unwanted);
    leaving.keySet().removeIf(unwanted);
    holders.removeIf(unwanted);
    candidates.removeIf(unwanted);
  }

  void writeTo(Page page, long startedMillis) {
    named.values().forEach(totals -> totals.writeTo(page));
    leaving.values().forEach(each -> each.totals().writeTo(page));
    folded.values().forEach(totals -> totals.writeTo(page));
    Labels labels = Labels.of("scope", dimension());
    page.gauge(
        "tachline_prometheus_series", "Series that have their own name", labels, named.size());
    page.gauge(
        "tachline_prometheus_series_limit", "The setting prometheus.max_series", labels, cap);
    page.counter(
        "tachline_prometheus_folded_requests",
        "Requests counted under other, since their series was over the limit",
        labels,
        (double) foldedRequests,
        startedMillis);
  }

  private boolean findsPlace(Labels labels, double weight, long nowMillis) {
    if (named.size() < cap) {
      return true;
    }
    boolean roomToLeave = leaving.size() < Math.max(1, cap / 4) || leaving.containsKey(labels);
    if (weight < LEAD_REQUESTS || !roomToLeave) {
      return false;
    }
    Labels smallest = holders.lightest();
    if (weight < 2 * holders.weightOf(smallest) + LEAD_REQUESTS) {
      return false;
    }
    candidates.add(smallest, holders.remove(smallest));
    leaving.put(
        smallest, new Leaving(requireNonNull(named.remove(smallest)), nowMillis + LEAVING_MILLIS));
    return true;
  }

  private SeriesTotals foldedFor(WindowKey key, long nowMillis) {
    if (folded.isEmpty()) {
      LOG.warn(
          "/metrics has reached its limit of {} series by {}, and counts the smallest as other. To keep their names, raise prometheus.max_series. Stored data is not affected.",
          cap,
          dimension());
    }
    Labels labels = SeriesLabels.folded(key, /* keepModel= */ true);
    if (!folded.containsKey(labels) && folded.size() >= MAX_FOLDED_MODELS) {
      labels = SeriesLabels.folded(key, /* keepModel= */ false);
    }
    return folded.computeIfAbsent(labels, absent -> new SeriesTotals(scope, absent, nowMillis));
  }

  private String dimension() {
    return scope.name().toLowerCase(Locale.ROOT);
  }
}
