package dev.tachline.sinks.query;

import dev.tachline.core.request.Latency;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The figures of a request that a search can set a floor on, and sort by. */
public enum Slowness {
  TTFT,
  TPOT,
  E2E,
  TTST,
  MAX_GAP,
  TTFA;

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Null where it is unknown. */
  public @Nullable Number microsOf(Latency latency) {
    return switch (this) {
      case TTFT -> latency.ttftMicros();
      case TPOT -> latency.tpotMicros();
      case E2E -> latency.e2eMicros();
      case TTST -> latency.ttstMicros();
      case MAX_GAP -> latency.maxGapMicros();
      case TTFA -> latency.ttfaMicros();
    };
  }

  String column() {
    return key() + "_us";
  }
}
