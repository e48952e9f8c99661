package dev.tachline.flink.operator;

import dev.tachline.core.audit.Progress;
import java.util.Locale;

/** The figures that each join subtask reports, as gauges and at the end of a range. They add up. */
public enum Total {
  EVENTS_READ,
  EVENTS_ACCEPTED,
  EVENTS_DUPLICATE,
  EVENTS_REJECTED,
  EVENTS_REROUTED,
  EVENTS_EXPIRED,
  REQUESTS_OPEN,
  REQUESTS_CUT,
  SPILLED_PARTS;

  static final String GROUP = "tachline";

  /** The name of the metric, and of the accumulator. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  long of(Progress progress, long cut) {
    return switch (this) {
      case EVENTS_READ -> progress.events().read();
      case EVENTS_ACCEPTED -> progress.events().accepted();
      case EVENTS_DUPLICATE -> progress.events().duplicate();
      case EVENTS_REJECTED -> progress.events().rejected();
      case EVENTS_REROUTED -> progress.rerouted();
      case EVENTS_EXPIRED -> progress.expired();
      case REQUESTS_OPEN -> progress.openRequests();
      case REQUESTS_CUT -> cut;
      case SPILLED_PARTS -> progress.spilledParts();
    };
  }
}
