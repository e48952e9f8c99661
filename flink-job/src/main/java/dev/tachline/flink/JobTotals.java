package dev.tachline.flink;

import dev.tachline.core.event.Tally;
import dev.tachline.flink.operator.Total;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.JobExecutionResult;

/**
 * What a job that reprocessed a range did.
 *
 * @param cut requests that lie partly outside the range
 */
public record JobTotals(Tally events, long cut) {
  public static JobTotals of(JobExecutionResult result) {
    Map<String, Object> sums = result.getAllAccumulatorResults();
    ToLongFunction<Total> sum = total -> (Long) sums.getOrDefault(total.key(), 0L);
    return new JobTotals(
        new Tally(
            sum.applyAsLong(Total.EVENTS_ACCEPTED),
            sum.applyAsLong(Total.EVENTS_DUPLICATE),
            sum.applyAsLong(Total.EVENTS_REJECTED)),
        sum.applyAsLong(Total.REQUESTS_CUT));
  }
}
