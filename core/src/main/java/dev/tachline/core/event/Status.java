package dev.tachline.core.event;

import java.util.Locale;
import java.util.Optional;

/** How a request ended. */
public enum Status {
  OK,
  ERROR,
  /** The caller left. */
  CANCELLED,
  /** Refused with 429. */
  THROTTLED,
  /** Refused through the caller's fault. */
  INVALID,
  /** No end came. Only the pipeline gives this status. */
  LOST;

  private static final Status[] ALL = values();

  private final String key = name().toLowerCase(Locale.ROOT);

  /** The spelling in JSON, Avro and SQL. */
  public String key() {
    return key;
  }

  public static Optional<Status> fromKey(String key) {
    for (Status status : ALL) {
      if (status.key.equals(key)) {
        return Optional.of(status);
      }
    }
    return Optional.empty();
  }
}
