package dev.tachline.sinks;

import java.util.Locale;

/** What became of a stored request's chunk times. Its metrics always cover all of them. */
public enum TimelineState {
  KEPT,
  /** Only the beginning of a very long answer was kept. */
  TRUNCATED,
  /** The request did well, and was not in the sample. */
  DROPPED,
  /** No chunk times were sent. */
  NONE;

  /** The spelling in SQL and JSON. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
