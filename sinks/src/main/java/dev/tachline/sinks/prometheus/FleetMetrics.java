package dev.tachline.sinks.prometheus;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowKey.Scope;
import dev.tachline.core.window.WindowPart;
import dev.tachline.sinks.ErasedTenants;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Counts the window parts that this process has stored since it started. Each part is stored once,
 * by one process, so a sum over processes and restarts counts it once.
 */
public final class FleetMetrics implements MultiCollector {
  private final InstantSource clock;
  private final long startedMillis;
  private final long maxAgeMillis;
  private final long lostAfterMillis;
  private final SeriesLabels labels;
  private final Map<Scope, CappedSeries> scopes = new EnumMap<>(Scope.class);
  private long skippedRequests;

  /**
   * Starts from zero.
   *
   * @param maxSeries how many series of each scope keep their names
   * @param maxAge how long after its window's end a part still counts as happening now
   */
  public FleetMetrics(Policy policy, int maxSeries, Duration maxAge, InstantSource clock) {
    this.clock = clock;
    startedMillis = clock.millis();
    maxAgeMillis = maxAge.toMillis();
    lostAfterMillis = policy.timeouts().lost().toMillis();
    labels = new SeriesLabels(policy.labels());
    for (Scope scope : Scope.values()) {
      scopes.put(scope, new CappedSeries(scope, maxSeries, startedMillis));
    }
  }

  public synchronized void add(List<WindowPart> parts) {
    long nowMillis = advance();
    // The largest first, so that they get the places that are free.
    parts.stream()
        .sorted(Comparator.comparingLong(part -> -part.summary().requests()))
        .forEachOrdered(part -> add(part.key(), part.summary(), nowMillis));
  }

  /** Drops the series of erased tenants. */
  public synchronized void forget(ErasedTenants erased) {
    long nowMicros = Micros.of(clock.instant());
    requireNonNull(scopes.get(Scope.TENANT))
        .remove(
            series ->
                SeriesLabels.tenantsOf(series).anyMatch(tenant -> erased.hides(tenant, nowMicros)));
  }

  @Override
  public synchronized MetricSnapshots collect() {
    advance();
    Page page = new Page();
    scopes.values().forEach(series -> series.writeTo(page, startedMillis));
    page.counter(
        "tachline_prometheus_skipped_requests",
        "Requests left out of the fleet's metrics, since they were stored long after they finished",
        Labels.EMPTY,
        (double) skippedRequests,
        startedMillis);
    return page.finish();
  }

  private long advance() {
    long nowMillis = clock.millis();
    scopes.values().forEach(series -> series.advanceTo(nowMillis));
    return nowMillis;
  }

  private void add(WindowKey key, Summary whole, long nowMillis) {
    long ageMillis = nowMillis - key.endMicros() / 1000;
    Summary current = whole;
    if (ageMillis > maxAgeMillis) {
      // A request is found to be lost a whole timeout after its window, and is news only then.
      current = ageMillis - lostAfterMillis > maxAgeMillis ? new Summary() : lostIn(whole);
      if (key.scope() == Scope.TENANT) {
        skippedRequests += finishedIn(whole) - finishedIn(current);
      }
    }
    if (finishedIn(current) > 0 || current.count(Count.LOST) < 0) {
      requireNonNull(scopes.get(key.scope())).add(key, labels.of(key), current, nowMillis);
    }
  }

  private static Summary lostIn(Summary whole) {
    Summary lost = new Summary();
    lost.addCount(Count.LOST, whole.count(Count.LOST));
    lost.addCount(Count.ELIGIBLE, whole.count(Count.LOST));
    return lost;
  }

  private static long finishedIn(Summary part) {
    return Arrays.stream(Status.values())
        .mapToLong(status -> Math.max(0, part.count(Count.of(status))))
        .sum();
  }
}
