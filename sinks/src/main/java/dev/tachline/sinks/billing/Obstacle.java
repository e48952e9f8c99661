package dev.tachline.sinks.billing;

import java.util.Locale;

/** A reason not to close a month, which an admin can override. */
public enum Obstacle {
  /** The month is not over. */
  EARLY,
  /** The pipeline may hold usage that is not yet stored. */
  LAG,
  /** Some billable usage has no price. */
  UNPRICED;

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
