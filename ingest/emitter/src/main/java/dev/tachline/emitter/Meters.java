package dev.tachline.emitter;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The emitter's meters. All exist from the start, so counting runs none of a registry's hooks. */
final class Meters {
  private static final Logger LOG = LoggerFactory.getLogger(Emitter.class);
  private static final String PREFIX = "tachline.emitter.";

  private final MeterRegistry registry;
  private final Map<Repair, Counter> repairs = new EnumMap<>(Repair.class);
  private final Counter[][] drops = new Counter[Kind.values().length][Loss.values().length];
  private final AtomicLongArray unloggedDrops = new AtomicLongArray(Loss.values().length);
  private final List<Gauge> gauges = new ArrayList<>();
  private final Counter sent;
  private final Counter rejected;
  private final Counter failures;

  Meters(MeterRegistry registry) {
    this.registry = registry;
    sent = registry.counter(PREFIX + "events.sent");
    rejected = registry.counter(PREFIX + "events.rejected");
    failures = registry.counter(PREFIX + "send.failures");
    for (Repair repair : Repair.values()) {
      repairs.put(repair, registry.counter(PREFIX + "repairs", "value", tag(repair)));
    }
    for (Kind kind : Kind.values()) {
      for (Loss loss : Loss.values()) {
        drops[slot(kind)][slot(loss)] =
            registry.counter(PREFIX + "events.dropped", "type", tag(kind), "reason", tag(loss));
      }
    }
  }

  void gauge(String name, Supplier<Number> value) {
    gauges.add(Gauge.builder(PREFIX + name, value).register(registry));
  }

  void repaired(Repair repair) {
    requireNonNull(repairs.get(repair)).increment();
  }

  void dropped(Kind kind, Loss loss, long events) {
    drops[slot(kind)][slot(loss)].increment((double) events);
    unloggedDrops.addAndGet(slot(loss), events);
  }

  void delivered(int events, int refused) {
    sent.increment(events - refused);
    rejected.increment(refused);
  }

  void failed() {
    failures.increment();
  }

  /** Apart from counting, because a log can block and a drop can be on a serving thread. */
  void logDrops() {
    for (Loss loss : Loss.values()) {
      long events = unloggedDrops.getAndSet(slot(loss), 0);
      if (events > 0) {
        LOG.warn("Dropped {} events because {}.", events, loss.explanation());
      }
    }
  }

  /** Frees the gauges' names for the next emitter. The counters stay, to be read once more. */
  void close() {
    logDrops();
    gauges.forEach(registry::remove);
    gauges.clear();
  }

  @SuppressWarnings("EnumOrdinal") // Only an index into arrays of this class.
  private static int slot(Enum<?> value) {
    return value.ordinal();
  }

  private static String tag(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
