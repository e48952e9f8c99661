package dev.tachline.flink.operator;

import dev.tachline.config.Configuration;
import dev.tachline.core.event.Event;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.EventsTopic;
import dev.tachline.flink.plan.Plan;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.PatientDecoder;
import dev.tachline.topics.range.Offsets;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** What one operator is given from outside. If the registry is away, Flink starts the job again. */
final class Wiring implements AutoCloseable {
  private final Plan plan;
  private final Configuration config;
  private final WireFormat wire;
  private final PatientDecoder decoder;
  private @Nullable Admin admin;
  private @Nullable Delivery lastDelivery;
  private @Nullable Event lastEvent;

  Wiring(Plan plan) {
    this(plan, plan.services().wire(plan.output()));
  }

  Wiring(Plan plan, WireFormat wire) {
    this.plan = plan;
    this.config = plan.services().config().load();
    this.wire = wire;
    this.decoder = new PatientDecoder(wire);
  }

  Plan plan() {
    return plan;
  }

  Configuration config() {
    return config;
  }

  WireFormat wire() {
    return wire;
  }

  EventsTopic events() {
    return new EventsTopic(
        plan.source().events(), plan.partitions(), this::decode, Utils::murmur2, this::logStart);
  }

  /** Remembers the last event, since a bounded job looks at it before the join does. */
  @SuppressWarnings("ReferenceEquality") // The very same record.
  private Event decode(Delivery delivery) {
    if (delivery != lastDelivery || lastEvent == null) {
      lastEvent = decoder.decode(delivery);
      lastDelivery = delivery;
    }
    return lastEvent;
  }

  private long logStart(int partition) {
    if (admin == null) {
      admin = plan.services().admin();
    }
    return new Offsets(admin, plan.source().events(), plan.partitions()).oldest().get(partition);
  }

  @Override
  public void close() {
    decoder.close();
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }
}
