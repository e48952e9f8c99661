package dev.tachline.sinks;

import dev.tachline.core.event.Tally;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.time.Instant;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The pipeline's totals as meters. They come from the store, so they survive a restart. */
public final class StoreMetrics implements MeterBinder {
  /** Each try may wait seconds for a connection, and a scrape reads every meter. */
  private static final long RETRY_NANOS = Duration.ofSeconds(5).toNanos();

  private final Store store;
  private volatile long retryDueNanos = System.nanoTime();
  private volatile @Nullable StoreStatus last;

  public StoreMetrics(Store store) {
    this.store = store;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    events(registry, "accepted", Tally::accepted);
    events(registry, "duplicate", Tally::duplicate);
    events(registry, "rejected", Tally::rejected);
    counter("tachline.events.rerouted", StoreStatus::rerouted)
        .description("Events that were on the wrong partition for their request id")
        .register(registry);
    counter("tachline.events.expired", StoreStatus::expired)
        .description("Events that Kafka deleted before they were read")
        .register(registry);
    counter("tachline.parts.spilled", StoreStatus::spilledParts)
        .description("Window and usage parts published early to stay inside the memory cap")
        .register(registry);
    // Counters hold their subject weakly. This strong reference keeps it alive for all of them.
    Gauge.builder("tachline.requests.open", this, self -> self.read(StoreStatus::openRequests))
        .description("Requests that have begun and not yet finished")
        .strongReference(true)
        .register(registry);
    Gauge.builder("tachline.pipeline.clock", this, self -> self.read(StoreMetrics::clockSeconds))
        .description("The time, since 1970, up to which the store has the topology's results")
        .baseUnit("seconds")
        .register(registry);
  }

  private static double clockSeconds(StoreStatus status) {
    Instant clock = status.clock();
    return clock == null ? Double.NaN : (double) clock.getEpochSecond();
  }

  private void events(MeterRegistry registry, String outcome, ToDoubleFunction<Tally> count) {
    counter("tachline.events", status -> count.applyAsDouble(status.events()))
        .description("Events read, by what became of them")
        .tag("outcome", outcome)
        .register(registry);
  }

  private FunctionCounter.Builder<StoreMetrics> counter(
      String name, ToDoubleFunction<StoreStatus> figure) {
    return FunctionCounter.builder(name, this, self -> self.read(figure));
  }

  /** In an outage the last figures stand, because a drop to zero would read as a counter reset. */
  private double read(ToDoubleFunction<StoreStatus> figure) {
    if (System.nanoTime() - retryDueNanos >= 0) {
      try {
        last = store.totals();
      } catch (StoreException e) {
        retryDueNanos = System.nanoTime() + RETRY_NANOS;
      }
    }
    StoreStatus status = last;
    return status == null ? Double.NaN : figure.applyAsDouble(status);
  }
}
