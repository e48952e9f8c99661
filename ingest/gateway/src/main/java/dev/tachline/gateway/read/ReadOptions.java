package dev.tachline.gateway.read;

import dev.tachline.core.policy.SpanRules;
import java.time.Instant;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file. The overrides apply to imported runs; Tachline's own events are never
 * changed.
 *
 * @param clockMicros the time now; asked again and again, as standard input can stay open for days
 * @param endedAt when an imported run ended, in place of its own date
 */
public record ReadOptions(
    LongSupplier clockMicros,
    @Nullable String model,
    @Nullable String tenant,
    @Nullable Instant endedAt,
    SpanRules spans) {
  public ReadOptions(
      LongSupplier clockMicros,
      @Nullable String model,
      @Nullable String tenant,
      @Nullable Instant endedAt) {
    this(clockMicros, model, tenant, endedAt, SpanRules.DEFAULT);
  }

  /** No overrides. */
  public static ReadOptions withClock(LongSupplier clockMicros) {
    return new ReadOptions(clockMicros, null, null, null);
  }

  public ReadOptions with(SpanRules otherSpans) {
    return new ReadOptions(clockMicros, model, tenant, endedAt, otherSpans);
  }

  boolean hasOverrides() {
    return model != null || tenant != null || endedAt != null;
  }
}
