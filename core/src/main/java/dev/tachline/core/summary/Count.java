package dev.tachline.core.summary;

import dev.tachline.core.event.Status;
import java.util.Locale;

/** The exact counters of a summary. Saved state holds them by position, so add only at the end. */
public enum Count {
  OK,
  ERROR,
  CANCELLED,
  THROTTLED,
  INVALID,
  LOST,
  INCOMPLETE,
  CLOCK_SKEW,
  ESTIMATED,
  INPUT_TOKENS,
  CACHED_INPUT_TOKENS,
  CACHE_WRITE_TOKENS,
  OUTPUT_TOKENS,
  REASONING_TOKENS,
  ELIGIBLE,
  GOOD,
  UNMEASURED,
  UNPRICED_REQUESTS,
  /** TTFT under 200 ms. */
  TTFT_UNDER_200MS,
  /** TTFT from 200 ms up to, but not including, 500 ms. */
  TTFT_200_TO_500MS,
  /** TTFT from 500 ms to 1 s, both included. */
  TTFT_500_TO_1000MS,
  /** TTFT over 1 s. */
  TTFT_OVER_1S,
  /** Requests that arrived in the window, wherever they finished. */
  ARRIVALS,
  /** Requests open when the window closed. It adds up across series, but not across time. */
  OPEN;

  /** The spelling in Avro and SQL. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Count of(Status status) {
    return switch (status) {
      case OK -> OK;
      case ERROR -> ERROR;
      case CANCELLED -> CANCELLED;
      case THROTTLED -> THROTTLED;
      case INVALID -> INVALID;
      case LOST -> LOST;
    };
  }

  static Count ofTtft(long micros) {
    if (micros < 200_000) {
      return TTFT_UNDER_200MS;
    }
    if (micros < 500_000) {
      return TTFT_200_TO_500MS;
    }
    return micros <= 1_000_000 ? TTFT_500_TO_1000MS : TTFT_OVER_1S;
  }
}
