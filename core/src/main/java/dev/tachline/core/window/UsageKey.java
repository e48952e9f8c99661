package dev.tachline.core.window;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import org.jspecify.annotations.Nullable;

/** The requests of one window that are billed alike. */
public record UsageKey(
    long startMicros,
    long endMicros,
    String tenant,
    String model,
    @Nullable String useCase,
    Status status,
    boolean estimated,
    Charge charge) {}
