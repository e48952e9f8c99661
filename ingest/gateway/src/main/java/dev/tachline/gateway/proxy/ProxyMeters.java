package dev.tachline.gateway.proxy;

import dev.tachline.gateway.dialect.Reading;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The proxy's own meters and warnings. */
final class ProxyMeters {
  private static final Logger LOG = LoggerFactory.getLogger(ProxyServer.class);
  private static final String PREFIX = "tachline.proxy.";
  private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();

  private final MeterRegistry registry;
  private final Map<String, Long> lastWarnedNanos = new ConcurrentHashMap<>();

  ProxyMeters(MeterRegistry registry, Collection<?> open) {
    this.registry = registry;
    registry.gauge(PREFIX + "open.requests", open, Collection::size);
  }

  void finished(Reading reading) {
    count(reading.outcome().status().key());
    if (!reading.readable()) {
      trouble(
          "unreadable_reply",
          "Some of a reply could not be decoded or parsed. It was passed on, and its counts may be"
              + " estimates.");
    }
  }

  void unmetered() {
    count("unmetered");
  }

  /** Counts every time, and warns at most once a minute for each kind. */
  void trouble(String kind, String warning) {
    registry.counter(PREFIX + "troubles", "kind", kind).increment();
    long now = System.nanoTime();
    Long last = lastWarnedNanos.get(kind);
    if (last == null || now - last >= QUIET_NANOS) {
      lastWarnedNanos.put(kind, now);
      LOG.warn("{}", warning);
    }
  }

  private void count(String status) {
    registry.counter(PREFIX + "requests", "status", status).increment();
  }
}
