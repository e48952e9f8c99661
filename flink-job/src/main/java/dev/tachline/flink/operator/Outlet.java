package dev.tachline.flink.operator;

import dev.tachline.core.join.EventsTopic;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowPart;
import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.flink.types.Parcel;
import dev.tachline.topics.Destination;
import dev.tachline.topics.range.RangePublisher;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends what a task publishes on to the next operator, or to the sink. */
final class Outlet extends RangePublisher {
  private static final Logger LOG = LoggerFactory.getLogger(Outlet.class);
  private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();

  private final Plan plan;
  private final EventsTopic events;
  private final Output<StreamRecord<Outgoing>> output;
  private final MetricGroup metrics;
  private final Map<String, Counter> counters = new HashMap<>();
  private final Map<String, Long> warnedNanos = new HashMap<>();

  Outlet(Wiring wiring, Output<StreamRecord<Outgoing>> output, MetricGroup metrics) {
    super(wiring.wire(), wiring.plan().range());
    this.plan = wiring.plan();
    this.events = wiring.events();
    this.output = output;
    this.metrics = metrics;
  }

  @Override
  protected void send(Destination destination, byte @Nullable [] key, byte[] value) {
    switch (destination) {
      case REROUTED -> throw new IllegalStateException("Only the intake reroutes.");
      case PARTIALS -> {
        if (key == null) {
          IntStream.range(0, events.partitions()).forEach(merge -> share(merge, value));
        } else {
          share(events.partitionOf(key), value);
        }
      }
      default -> output.collect(new StreamRecord<>(new Outgoing.Entry(destination, key, value)));
    }
    if (destination == Destination.REPORTS) {
      output.collect(Operators.REPORTS, new StreamRecord<>(new Parcel(0, value)));
    }
  }

  private void share(int merge, byte[] message) {
    output.collect(Operators.SHARES, new StreamRecord<>(new Parcel(merge, message)));
  }

  @Override
  public void window(WindowPart part) {
    super.window(new WindowPart(tagged(part.id()), part.late(), part.key(), part.summary()));
  }

  @Override
  public void usage(UsagePart part) {
    super.usage(
        new UsagePart(tagged(part.id()), part.late(), part.key(), part.requests(), part.tokens()));
  }

  private String tagged(String id) {
    return plan.partTag() + "-" + id;
  }

  @Override
  public void spilled() {
    count(
        "early_parts",
        1,
        "Open windows outgrew their memory, so they are published in more parts. Totals stay exact.");
  }

  @Override
  public void evicted(int requests) {
    count(
        "evicted_requests",
        requests,
        "Open requests outgrew the task manager's heap, so the quietest were closed early. A later end revises a lost one.");
  }

  @Override
  public void overflowed() {
    count(
        "alert_overflows",
        1,
        "There are too many series to watch for alerts, so the quietest are left out.");
  }

  /** A cap that bites always shows in a counter, and once a minute in the log. */
  private void count(String counter, int times, String warning) {
    counters.computeIfAbsent(counter, metrics::counter).inc(times);
    long now = System.nanoTime();
    if (now - warnedNanos.getOrDefault(counter, now - QUIET_NANOS) >= QUIET_NANOS) {
      warnedNanos.put(counter, now);
      LOG.warn("{}", warning);
    }
  }
}
