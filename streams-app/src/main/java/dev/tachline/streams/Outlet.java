package dev.tachline.streams;

import dev.tachline.topics.Destination;
import dev.tachline.topics.range.RangePublisher;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Sends what a processor publishes to the topic for its kind. */
final class Outlet extends RangePublisher {
  private final ProcessorContext<byte[], byte[]> context;
  private final Pressure pressure;

  Outlet(ProcessorContext<byte[], byte[]> context, Wiring wiring) {
    super(wiring.wire(), wiring.history() == null ? null : wiring.history().range());
    this.context = context;
    this.pressure = wiring.pressure();
  }

  /** A new record has no headers: an input's schema id header would mislead our readers. */
  @Override
  protected void send(Destination destination, byte @Nullable [] key, byte[] value) {
    context.forward(new Record<>(key, value, context.currentSystemTimeMs()), destination.name());
  }

  @Override
  public void overflowed() {
    pressure.overflowed();
  }

  @Override
  public void spilled() {
    pressure.spilled();
  }

  @Override
  public void evicted(int requests) {
    pressure.evicted(requests);
  }
}
