package dev.tachline.topics;

import dev.tachline.core.event.Event;
import dev.tachline.core.join.Delivery;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.wire.WireFormat;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes events, and waits out a registry outage, which says nothing about the event. */
public final class PatientDecoder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PatientDecoder.class);

  private final WireFormat wire;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final AtomicInteger waiting = new AtomicInteger();

  public PatientDecoder(WireFormat wire) {
    this.wire = wire;
  }

  /**
   * Decodes the delivery, however long that takes.
   *
   * @throws InvalidEventException if it is not a valid event
   * @throws CancellationException if this is closed while it waits
   */
  public Event decode(Delivery delivery) {
    try {
      return wire.decodeEvent(delivery.value(), delivery.schemaId());
    } catch (RegistryUnavailableException e) {
      waiting.incrementAndGet();
      try {
        return decodeOnceBack(delivery);
      } finally {
        waiting.decrementAndGet();
      }
    }
  }

  /** Whether some partition stands still because the registry is away. */
  public boolean isWaiting() {
    return waiting.get() > 0;
  }

  private Event decodeOnceBack(Delivery delivery) {
    for (int attempt = 0; ; attempt++) {
      try {
        return wire.decodeEvent(delivery.value(), delivery.schemaId());
      } catch (RegistryUnavailableException e) {
        if (attempt % 60 == 0) {
          LOG.warn(
              "Events partition {} is waiting at offset {} for the schema registry. {}",
              delivery.partition(),
              delivery.offset(),
              e.getMessage());
        }
        pause();
      }
    }
  }

  private void pause() {
    try {
      if (!closed.await(1, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new CancellationException("Stopped while waiting for the schema registry.");
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
