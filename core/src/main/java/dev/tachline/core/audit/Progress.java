package dev.tachline.core.audit;

import dev.tachline.core.event.Tally;

/**
 * One events partition's running totals. Each replaces the one before it.
 *
 * @param clockMicros the pipeline's clock: everything appended before it has been read
 * @param rerouted events that were on the wrong partition for their request id
 * @param expired events that Kafka deleted before they were read
 * @param spilledParts window and usage parts published early to stay inside the memory cap
 */
public record Progress(
    int partition,
    long clockMicros,
    Tally events,
    long rerouted,
    long expired,
    long spilledParts,
    long openRequests) {

  /** The same totals with another clock. */
  public Progress at(long otherClockMicros) {
    return new Progress(
        partition, otherClockMicros, events, rerouted, expired, spilledParts, openRequests);
  }
}
