package dev.tachline.core.event;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The kinds of rejected input. */
public enum Fault {
  /** Neither JSON nor Avro that can be read. */
  MALFORMED,
  /** A field is missing or breaks a rule. */
  INVALID,
  /** Over a size limit. */
  TOO_LARGE,
  /** Dated over an hour ahead of the pipeline's clock. */
  FUTURE,
  /** A piece of a request that was already closed as incomplete. */
  TOO_LATE,
  /** Not an event: notice that Kafka deleted events before they were read. */
  EXPIRED,
  /** Not an event: notice that a request lies partly outside a range that was reprocessed. */
  CUT;

  /** The spelling in JSON, Avro and SQL. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Optional<Fault> fromKey(String key) {
    return Arrays.stream(values()).filter(fault -> fault.key().equals(key)).findFirst();
  }
}
