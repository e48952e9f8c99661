package dev.tachline.core.diagnosis;

import java.util.Locale;

/** Why latency or goodput got worse. */
public enum Cause {
  /** More work arrived than the fleet could take without a wait. */
  TRAFFIC_UP,
  /** The queue grew, or a node stopped, while arrivals did not rise. */
  CAPACITY_DOWN,
  LONGER_PROMPTS,
  CACHE_HITS_DOWN,
  /** The typical gap between tokens grew. */
  SLOW_DECODE,
  /** Answers stall while other requests' prompts are processed. */
  PREFILL_INTERFERENCE,
  /** Only the gap from the first token to the second grew. */
  KV_TRANSFER,
  /** A step outside the engine, such as retrieval, a tool or the network. */
  SLOW_STAGE,
  ERRORS;

  /** The spelling in JSON and Avro. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
