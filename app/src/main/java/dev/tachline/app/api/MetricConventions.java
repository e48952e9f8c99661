package dev.tachline.app.api;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.Map;
import java.util.TreeMap;

/**
 * Brings Kafka's and the JVM's meters into line with Prometheus's rules: times in seconds, {@code
 * _count} only on histograms, and help for every name.
 */
final class MetricConventions {
  private static final String NANOS = "_ns(?=_|$)";
  private static final String MILLIS = "_ms(?=_|$)";

  private MetricConventions() {}

  static MetricSnapshots apply(MetricSnapshots scraped) {
    Map<String, MetricSnapshot> byName = new TreeMap<>();
    for (MetricSnapshot family : scraped) {
      MetricSnapshot tidy = tidy(family);
      byName.putIfAbsent(tidy.getMetadata().getPrometheusName(), tidy);
    }
    return new MetricSnapshots(byName.values());
  }

  private static MetricSnapshot tidy(MetricSnapshot family) {
    String original = family.getMetadata().getPrometheusName();
    String noNanos = original.replaceFirst(NANOS, "_seconds");
    String inSeconds = noNanos.replaceFirst(MILLIS, "_seconds");
    double perSecond = !noNanos.equals(original) ? 1e9 : !inSeconds.equals(original) ? 1e3 : 1;
    String name = inSeconds.replaceFirst("_count$", "s");
    String given = family.getMetadata().getHelp();
    boolean helpHolds = given != null && !given.isBlank() && perSecond == 1;
    if (helpHolds && name.equals(original)) {
      return family;
    }
    String help = helpHolds ? given : name.replace('_', ' ');
    if (family instanceof GaugeSnapshot gauge) {
      GaugeSnapshot.Builder tidy = GaugeSnapshot.builder().name(name).help(help);
      for (GaugeDataPointSnapshot point : gauge.getDataPoints()) {
        tidy.dataPoint(
            new GaugeDataPointSnapshot(point.getValue() / perSecond, point.getLabels(), null));
      }
      return tidy.build();
    }
    if (family instanceof CounterSnapshot counter) {
      CounterSnapshot.Builder tidy = CounterSnapshot.builder().name(name).help(help);
      for (CounterDataPointSnapshot point : counter.getDataPoints()) {
        tidy.dataPoint(
            new CounterDataPointSnapshot(point.getValue() / perSecond, point.getLabels(), null, 0));
      }
      return tidy.build();
    }
    return family;
  }
}
