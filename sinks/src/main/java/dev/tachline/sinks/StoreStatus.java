package dev.tachline.sinks;

import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Tally;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The pipeline's totals since it first started, as far as they have been stored.
 *
 * @param rerouted events that were on the wrong partition for their request id
 * @param expired events that Kafka deleted before they were read
 * @param spilledParts window and usage parts published early to stay inside the memory cap
 * @param clock the slowest partition's clock; null until one has reported
 * @param deadLetters how many there are, for each fault that has any
 */
public record StoreStatus(
    Tally events,
    long rerouted,
    long expired,
    long spilledParts,
    long openRequests,
    @Nullable Instant clock,
    Map<Fault, Long> deadLetters) {

  public StoreStatus {
    deadLetters = Collections.unmodifiableMap(new TreeMap<>(deadLetters));
  }
}
