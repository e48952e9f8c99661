package dev.tachline.core.diagnosis;

import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Micros;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What to explain: the time after a moment against the time before, or one group against another.
 *
 * @param at when things changed; with a split, where the comparison starts
 * @param window how far to look each way; null leaves it to the amount of traffic
 * @param tenant keeps to what hurt this tenant
 * @param confidential tell nothing of any other tenant: no name and no figure
 */
public record Question(
    @Nullable Instant at,
    @Nullable Duration window,
    @Nullable Split split,
    @Nullable String model,
    @Nullable String tenant,
    boolean confidential) {

  public Question {
    if (at == null && (split == null || window != null)) {
      throw new IllegalArgumentException(
          "Give the time at which things changed, or two groups to compare.");
    }
    if (at != null
        && (at.isBefore(Instant.EPOCH) || at.isAfter(Micros.toInstant(Limits.MAX_TIME_MICROS)))) {
      throw new IllegalArgumentException("The time (" + at + ") is not between 1970 and 9999.");
    }
  }

  long atMicros() {
    return at == null ? 0 : Micros.of(at);
  }
}
