package dev.tachline.core.request;

import org.jspecify.annotations.Nullable;

/**
 * A request's own latency figures. What is unknown is null, never 0.
 *
 * @param tpotMicros mean time per token after the first; absent under two tokens
 * @param ttstMicros the gap from the first chunk to the second
 * @param ttfaMicros time to the first chunk of answer text, after any reasoning
 */
public record Latency(
    @Nullable Long ttftMicros,
    @Nullable Long e2eMicros,
    @Nullable Double tpotMicros,
    @Nullable Long ttstMicros,
    @Nullable Long maxGapMicros,
    @Nullable Long ttfaMicros) {
  public static final Latency UNKNOWN = new Latency(null, null, null, null, null, null);
}
