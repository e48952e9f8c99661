package dev.tachline.gateway.proxy;

import dev.tachline.emitter.Emitter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What all the event loops of one proxy share. */
final class Shared {
  final ProxySettings settings;
  final Emitter emitter;
  final UsageAsking asking;
  final Set<Exchange> open = ConcurrentHashMap.newKeySet();
  final ProxyMeters meters;

  /** Room for requests' bodies. Each is copied a few times on its way, hence the small share. */
  final AtomicLong freeUploadBytes = new AtomicLong(Runtime.getRuntime().maxMemory() / 16);

  Shared(ProxySettings settings, Emitter emitter, MeterRegistry registry) {
    this.settings = settings;
    this.emitter = emitter;
    asking = new UsageAsking(settings.usage());
    meters = new ProxyMeters(registry, open);
  }
}
