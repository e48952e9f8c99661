package dev.tachline.sinks.query;

import dev.tachline.core.event.Fault;
import dev.tachline.sinks.sql.Conditions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which dead letters a search wants, of those received in the range. Null or empty allows any.
 *
 * @param reason text that the reason holds, in any case
 */
public record DeadLetterFilter(
    long fromMicros,
    long toMicros,
    List<String> ids,
    List<Fault> faults,
    @Nullable String reason,
    @Nullable String requestId,
    @Nullable Boolean replayed) {

  public static DeadLetterFilter ofId(String id) {
    return new DeadLetterFilter(
        Long.MIN_VALUE, Long.MAX_VALUE, List.of(id), List.of(), null, null, null);
  }

  Conditions conditions() {
    return new Conditions()
        .andWithin("received_us", fromMicros, toMicros)
        .andIfGiven("id = ANY(?)", ids.isEmpty() ? null : ids)
        .andIfGiven(
            "fault = ANY(?)", faults.isEmpty() ? null : faults.stream().map(Fault::key).toList())
        .andIfGiven("strpos(lower(reason), lower(? COLLATE \"C\")) > 0", reason)
        .andIfGiven("request_id = ?", requestId)
        .andIfGiven("(replayed_us IS NOT NULL) = ?", replayed);
  }
}
