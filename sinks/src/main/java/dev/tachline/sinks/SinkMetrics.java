package dev.tachline.sinks;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.atomic.AtomicLong;

/** A sink's own meters. */
final class SinkMetrics {
  private final AtomicLong lagRecords = new AtomicLong();
  private final AtomicLong pendingParts = new AtomicLong();
  private final Counter requests;
  private final Counter windows;
  private final Counter resent;
  private final Counter deadLetters;
  private final Counter retries;

  SinkMetrics(MeterRegistry registry) {
    Gauge.builder("tachline.sink.lag.records", lagRecords, AtomicLong::doubleValue)
        .description("Committed output records that are not yet in the store")
        .strongReference(true)
        .register(registry);
    Gauge.builder("tachline.sink.pending.parts", pendingParts, AtomicLong::doubleValue)
        .description("Window parts that are stored and not yet rolled up")
        .strongReference(true)
        .register(registry);
    requests = rows(registry, "requests");
    windows = rows(registry, "window_parts");
    resent =
        Counter.builder("tachline.sink.resent.requests")
            .description(
                "Requests that came again after the duplicate horizon, and were not stored or billed again")
            .register(registry);
    deadLetters = rows(registry, "dead_letters");
    retries =
        Counter.builder("tachline.sink.retries")
            .description("Times that the sink waited for the database, the registry or a broker")
            .register(registry);
  }

  void stored(Batch batch, int resentRequests) {
    pendingParts.addAndGet(batch.windows.size());
    requests.increment(batch.requests.size() - resentRequests);
    windows.increment(batch.windows.size());
    resent.increment(resentRequests);
    deadLetters.increment(batch.deadLetters.size());
  }

  void retried() {
    retries.increment();
  }

  void setLagRecords(long records) {
    lagRecords.set(records);
  }

  void setPendingParts(long parts) {
    pendingParts.set(parts);
  }

  long lagRecords() {
    return lagRecords.get();
  }

  private static Counter rows(MeterRegistry registry, String table) {
    return Counter.builder("tachline.sink.rows")
        .description("Rows that this process has stored")
        .tag("table", table)
        .register(registry);
  }
}
