package dev.tachline.core.retention;

import java.time.Duration;

/**
 * How long each kind of row is kept, counted from when it was stored. No level of windows may be
 * kept longer than a coarser one.
 *
 * @param requests the dispute period
 */
public record Retention(
    Duration windows,
    Duration minutes,
    Duration hours,
    Duration days,
    Duration requests,
    Duration deadLetters,
    TimelineRule timelines) {
  public static final Duration FOREVER = Duration.ofDays(365L * 10_000);

  public static final Retention DEFAULT =
      new Retention(
          Duration.ofDays(2),
          Duration.ofDays(14),
          Duration.ofDays(400),
          FOREVER,
          Duration.ofDays(95),
          FOREVER,
          TimelineRule.DEFAULT);
}
