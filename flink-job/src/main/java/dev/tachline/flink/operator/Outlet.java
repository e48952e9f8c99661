package dev.tachline.flink.operator;

import dev.tachline.core.join.EventsTopic;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowPart;
import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.flink.types.Parcel;
import dev.tachline.topics.Destination;
import dev.tachline.topics.range.RangePublisher;
import java.util.stream.IntStream;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Sends what a task publishes on to the next operator, or to the sink. */
final class Outlet extends RangePublisher {
  private final Plan plan;
  private final EventsTopic events;
  private final Output<StreamRecord<Outgoing>> output;
  private final Pressure pressure;

  Outlet(Wiring wiring, Output<StreamRecord<Outgoing>> output, MetricGroup metrics) {
    super(wiring.wire(), wiring.plan().range());
    this.plan = wiring.plan();
    this.events = wiring.events();
    this.output = output;
    this.pressure = new Pressure(metrics);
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
    pressure.spilled();
  }

  @Override
  public void evicted(int requests) {
    pressure.evicted(requests);
  }

  @Override
  public void overflowed() {
    pressure.overflowed();
  }
}
