package dev.tachline.sinks;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** From a time up to, but not including, another. Null is no limit. */
public record Range(@Nullable Instant from, @Nullable Instant to) {}
