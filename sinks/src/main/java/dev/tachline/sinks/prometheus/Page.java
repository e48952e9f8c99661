package dev.tachline.sinks.prometheus;

import dev.tachline.core.sketch.Distribution;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Unit;
import java.util.HashMap;
import java.util.Map;

/** Gathers one scrape's samples by name. The writers add {@code _total} to a counter's. */
final class Page {
  private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
  private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
  private final Map<String, HistogramSnapshot.Builder> histograms = new HashMap<>();

  void counter(String name, String help, Labels labels, double value, long createdMillis) {
    counters
        .computeIfAbsent(name, absent -> CounterSnapshot.builder().name(name).help(help))
        .dataPoint(
            new CounterSnapshot.CounterDataPointSnapshot(value, labels, null, createdMillis));
  }

  void gauge(String name, String help, Labels labels, double value) {
    gauges
        .computeIfAbsent(name, absent -> GaugeSnapshot.builder().name(name).help(help))
        .dataPoint(new GaugeSnapshot.GaugeDataPointSnapshot(value, labels, null));
  }

  void histogram(Timer timer, Labels labels, Distribution samples, long createdMillis) {
    histograms
        .computeIfAbsent(
            timer.name(),
            name ->
                HistogramSnapshot.builder()
                    .name(name + "_seconds")
                    .unit(Unit.SECONDS)
                    .help(timer.help()))
        .dataPoint(timer.buckets().of(samples, labels, createdMillis));
  }

  MetricSnapshots finish() {
    MetricSnapshots.Builder all = MetricSnapshots.builder();
    counters.values().forEach(family -> all.metricSnapshot(family.build()));
    gauges.values().forEach(family -> all.metricSnapshot(family.build()));
    histograms.values().forEach(family -> all.metricSnapshot(family.build()));
    return all.build();
  }
}
