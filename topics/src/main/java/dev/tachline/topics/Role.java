package dev.tachline.topics;

import java.util.Locale;

/** A job that a process can do. */
public enum Role {
  /** Takes events over HTTP and writes them to Kafka. */
  INGEST,
  /** Runs the topology. */
  STREAMS,
  /** Writes the topology's output to the database. */
  SINKS,
  /** Answers queries from the database. */
  API;

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
