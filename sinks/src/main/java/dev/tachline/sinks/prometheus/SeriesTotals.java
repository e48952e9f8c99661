package dev.tachline.sinks.prometheus;

import dev.tachline.core.event.Status;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey.Scope;
import io.prometheus.metrics.model.snapshots.Labels;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/** All that one series has counted. What it shows never goes down. */
final class SeriesTotals {
  /** Senders name stages, so their number needs a bound. */
  private static final int MAX_STAGES = 12;

  private final Scope scope;
  private final Labels labels;
  private final long createdMillis;
  private final Summary net = new Summary();

  /** The most that the net has been. Tokens or cost taken back are set against those to come. */
  private final Map<Count, Long> shownCounts = new EnumMap<>(Count.class);

  private final Map<String, BigDecimal> shownCosts = new TreeMap<>();
  private long revised;

  SeriesTotals(Scope scope, Labels labels, long createdMillis) {
    this.scope = scope;
    this.labels = labels;
    this.createdMillis = createdMillis;
  }

  void add(Summary part) {
    for (Count counter : Count.values()) {
      net.addCount(counter, part.count(counter));
    }
    // A lost request that ends after all is counted apart. Set against those to come, it would hide
    // the next outage.
    long takenBack = Math.max(0, -part.count(Count.LOST));
    revised += takenBack;
    net.addCount(Count.LOST, takenBack);
    net.addCount(Count.ELIGIBLE, takenBack);
    for (Count counter : Count.values()) {
      shownCounts.merge(counter, Math.max(0, net.count(counter)), Math::max);
    }
    part.costs().forEach(net::addCost);
    net.costs()
        .forEach((unit, sum) -> shownCosts.merge(unit, sum.max(BigDecimal.ZERO), BigDecimal::max));
    part.missed().forEach((target, requests) -> net.addMissed(target, Math.max(0, requests)));
    addSamples(part);
  }

  private void addSamples(Summary part) {
    part.latency()
        .forEach(
            (metric, samples) -> {
              if (Timer.of(metric, scope) != null) {
                net.mergeLatency(metric, samples);
              }
            });
    if (scope == Scope.TENANT) {
      part.stages()
          .forEach(
              (stage, samples) -> {
                String name = SeriesLabels.visible(stage);
                if (net.stages().size() < MAX_STAGES || net.stages().containsKey(name)) {
                  net.mergeStage(name, samples);
                }
              });
    }
  }

  void writeTo(Page page) {
    // Every status from the start: Prometheus cannot see the step that makes a series appear.
    for (Status status : Status.values()) {
      Labels with = labels.add("status", status.key());
      counter(page, "requests", "Finished requests", with, shown(Count.of(status)));
    }
    counter(
        page, "eligible_requests", "Requests that goodput judges", labels, shown(Count.ELIGIBLE));
    counter(page, "good_requests", "Requests that met their whole SLO", labels, shown(Count.GOOD));
    counter(page, "revised_requests", "Lost requests that ended after all", labels, revised);
    tokens(page, "input", Count.INPUT_TOKENS);
    tokens(page, "output", Count.OUTPUT_TOKENS);
    net.latency()
        .forEach(
            (metric, samples) -> {
              Timer timer = Timer.of(metric, scope);
              if (timer != null) {
                page.histogram(timer, labels, samples, createdMillis);
              }
            });
    if (scope == Scope.TENANT) {
      writeDetails(page);
    }
  }

  private void writeDetails(Page page) {
    counter(
        page,
        "cached_input_tokens",
        "Input read from a cache",
        labels,
        shown(Count.CACHED_INPUT_TOKENS));
    counter(
        page,
        "cache_write_tokens",
        "Input written to a cache",
        labels,
        shown(Count.CACHE_WRITE_TOKENS));
    counter(
        page,
        "reasoning_tokens",
        "Output spent on reasoning",
        labels,
        shown(Count.REASONING_TOKENS));
    counter(
        page,
        "unpriced_requests",
        "Billable requests with no price",
        labels,
        shown(Count.UNPRICED_REQUESTS));
    shownCosts.forEach(
        (currency, amount) ->
            counter(page, "cost", "What requests cost", labels.add("currency", currency), amount));
    net.missed()
        .forEach(
            (target, requests) ->
                counter(
                    page,
                    "missed_targets",
                    "Requests that missed a target",
                    labels.add("target", target),
                    requests));
    net.stages()
        .forEach(
            (stage, samples) ->
                page.histogram(Timer.STAGE, labels.add("stage", stage), samples, createdMillis));
  }

  private void tokens(Page page, String type, Count counter) {
    counter(
        page, "tokens", "Tokens in and out", labels.add("gen_ai_token_type", type), shown(counter));
  }

  private long shown(Count counter) {
    return shownCounts.getOrDefault(counter, 0L);
  }

  private void counter(Page page, String name, String help, Labels all, Number value) {
    boolean byNode = scope == Scope.NODE;
    page.counter(
        (byNode ? "tachline_node_" : "tachline_") + name,
        byNode ? help + ", by node" : help,
        all,
        value.doubleValue(),
        createdMillis);
  }
}
