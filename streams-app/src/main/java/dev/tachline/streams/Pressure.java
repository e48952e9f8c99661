package dev.tachline.streams;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says when a memory cap bites: always in a counter, and once a minute in the log. */
final class Pressure {
  private static final Logger LOG = LoggerFactory.getLogger(Pressure.class);
  private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();

  private final Counter spilled;
  private final Counter evicted;
  private final Counter overflowed;
  private final AtomicLong overflowWarned = new AtomicLong(System.nanoTime() - QUIET_NANOS);
  private final AtomicLong spillWarned = new AtomicLong(System.nanoTime() - QUIET_NANOS);
  private final AtomicLong evictionWarned = new AtomicLong(System.nanoTime() - QUIET_NANOS);

  Pressure(MeterRegistry meters) {
    spilled =
        Counter.builder("tachline.topology.spilled.parts")
            .description("Window and usage parts sent on early to stay inside the memory cap")
            .register(meters);
    overflowed =
        Counter.builder("tachline.alerts.overflows")
            .description("Times that there were too many series or alerts to watch them all")
            .register(meters);
    evicted =
        Counter.builder("tachline.topology.evicted.requests")
            .description("Open requests closed early to stay inside the memory cap")
            .register(meters);
  }

  void spilled() {
    spilled.increment();
    if (isDue(spillWarned)) {
      LOG.warn(
          "Open windows outgrew their memory, so they are published in more parts. Totals stay exact. Look for a flood of tenant, label or stage names, or raise the heap.");
    }
  }

  void evicted(int requests) {
    evicted.increment(requests);
    if (isDue(evictionWarned)) {
      LOG.warn(
          "There are too many open requests for the heap, so the {} quietest were closed early. An end that comes later revises a lost one. Look for a sender that sends no end, or raise the heap.",
          requests);
    }
  }

  void overflowed() {
    overflowed.increment();
    if (isDue(overflowWarned)) {
      LOG.warn(
          "There are too many series to watch for alerts, so the quietest are left out. Look for a flood of model, node or tenant names, or alert on fewer tenants.");
    }
  }

  private static boolean isDue(AtomicLong warned) {
    long last = warned.get();
    long now = System.nanoTime();
    return now - last >= QUIET_NANOS && warned.compareAndSet(last, now);
  }
}
