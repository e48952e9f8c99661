package dev.tachline.flink.operator;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Tally;
import dev.tachline.topics.range.RangeTotals;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.JobExecutionResult;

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

  /** What a job that reprocessed a range came to. */
  public static RangeTotals ofRange(JobExecutionResult result) {
    Map<String, Object> sums = result.getAllAccumulatorResults();
    ToLongFunction<Total> sum = total -> (Long) sums.getOrDefault(total.key(), 0L);
    return new RangeTotals(
        new Tally(
            sum.applyAsLong(EVENTS_ACCEPTED),
            sum.applyAsLong(EVENTS_DUPLICATE),
            sum.applyAsLong(EVENTS_REJECTED)),
        sum.applyAsLong(REQUESTS_CUT));
  }

  /** The name of the metric, and of the accumulator. */
  String key() {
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
