package dev.tachline.core.policy;

import java.time.Duration;

/**
 * How long the pipeline waits. These run on its own clock, and pause in an outage.
 *
 * @param lost silence after which a request with no end is lost
 * @param incomplete silence after which an ended request is closed without its missing pieces
 * @param horizon how long a finished request is remembered, so that repeats count once
 */
public record Timeouts(Duration lost, Duration incomplete, Duration horizon) {
  public static final Timeouts DEFAULT =
      new Timeouts(Duration.ofMinutes(10), Duration.ofSeconds(30), Duration.ofHours(24));
}
