package dev.tachline.emitter;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an {@link EmitterBuilder} was told. */
record Settings(
    @Nullable String node,
    Map<String, String> labels,
    long bufferBytes,
    Duration batchInterval,
    Duration keepAlive,
    Duration closeTimeout) {}
