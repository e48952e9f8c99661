package dev.tachline.flink.operator;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A cap that bites always shows in a counter, and once a minute in the log. */
final class Pressure {
  private static final Logger LOG = LoggerFactory.getLogger(Pressure.class);
  private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();

  private final MetricGroup metrics;
  private final Map<String, Counter> counters = new HashMap<>();
  private final Map<String, Long> warnedNanos = new HashMap<>();

  Pressure(MetricGroup metrics) {
    this.metrics = metrics;
  }

  void spilled() {
    count(
        "early_parts",
        1,
        "Open windows outgrew their memory, so they are published in more parts. Totals stay exact.");
  }

  void evicted(int requests) {
    count(
        "evicted_requests",
        requests,
        "Open requests outgrew the task manager's heap, so the quietest were closed early. A later end revises a lost one.");
  }

  void overflowed() {
    count(
        "alert_overflows",
        1,
        "There are too many series to watch for alerts, so the quietest are left out.");
  }

  private void count(String counter, int times, String warning) {
    counters.computeIfAbsent(counter, metrics::counter).inc(times);
    long now = System.nanoTime();
    if (now - warnedNanos.getOrDefault(counter, now - QUIET_NANOS) >= QUIET_NANOS) {
      warnedNanos.put(counter, now);
      LOG.warn("{}", warning);
    }
  }
}
