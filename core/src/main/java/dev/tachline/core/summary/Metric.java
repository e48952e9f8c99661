package dev.tachline.core.summary;

import java.util.Locale;

/** The latency metrics of a summary. */
public enum Metric {
  TTFT,
  TPOT,
  /** Every gap between consecutive chunks, one sample each. */
  ITL,
  E2E,
  TTST,
  MAX_GAP,
  TTFA,
  /** The end-to-end time of requests that failed or were cancelled. */
  FAILED_E2E;

  /** The spelling in JSON, Avro and SQL. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
