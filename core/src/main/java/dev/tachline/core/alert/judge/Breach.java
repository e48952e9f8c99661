package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Facts;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A rule's condition holds.
 *
 * @param model the model to show, which for an alert on a node is no part of its key
 * @param lasting how long it must have held before the alert fires
 * @param mayStart false keeps an alert firing, but starts none
 * @param facts worked out only when they are needed
 */
record Breach(
    AlertKey key,
    @Nullable String model,
    Duration lasting,
    boolean mayStart,
    Supplier<Facts> facts) {
  Breach(AlertKey key, Duration lasting, boolean mayStart, Supplier<Facts> facts) {
    this(key, key.subject().model(), lasting, mayStart, facts);
  }
}
