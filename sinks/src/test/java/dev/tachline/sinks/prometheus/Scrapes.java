package dev.tachline.sinks.prometheus;

import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import dev.tachline.sinks.Samples;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.DataPointSnapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Fleet metrics on a clock of their own, and ways to read them. */
final class Scrapes {
  final FleetMetrics fleet;
  private Instant now = Samples.NOON;

  Scrapes(int maxSeries, String... labels) {
    Policy usual = Policy.DEFAULT;
    Policy policy =
        new Policy(List.of(labels), usual.slos(), usual.prices(), usual.timeouts(), usual.window());
    fleet = new FleetMetrics(policy, maxSeries, Duration.ofMinutes(2), () -> now);
  }

  static Summary counting(Count counter, long amount) {
    Summary summary = new Summary();
    summary.addCount(counter, amount);
    return summary;
  }

  void pass(Duration time) {
    now = now.plus(time);
  }

  void add(Identity who, Duration ago, Summary summary) {
    fleet.add(Samples.parts(who, Micros.of(now.minus(ago)), summary));
  }

  void add(Summary summary) {
    add(Samples.ACME, Duration.ZERO, summary);
  }

  void serve(String tenant, long requests) {
    add(
        Samples.identity("llama", tenant, "gpu-1", Map.of()),
        Duration.ZERO,
        counting(Count.OK, requests));
  }

  /** Those that have each of the labels, given as name, value, and so on. Null is no label. */
  List<? extends DataPointSnapshot> points(String name, String... labels) {
    return fleet.collect().stream()
        .filter(family -> family.getMetadata().getPrometheusName().equals(name))
        .flatMap(family -> family.getDataPoints().stream())
        .filter(
            point ->
                IntStream.range(0, labels.length / 2)
                    .allMatch(
                        i ->
                            Objects.equals(
                                labels[2 * i + 1], point.getLabels().get(labels[2 * i]))))
        .toList();
  }

  double sum(String counter, String... labels) {
    return points(counter, labels).stream()
        .mapToDouble(point -> ((CounterDataPointSnapshot) point).getValue())
        .sum();
  }
}
