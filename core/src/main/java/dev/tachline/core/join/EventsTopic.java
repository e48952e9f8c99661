package dev.tachline.core.join;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.ToIntFunction;

/**
 * The topic that an engine reads, and what only the engine can do with it.
 *
 * @param decoder throws {@link InvalidEventException} for a value that is no valid event
 * @param keyHash Kafka's murmur2
 * @param logStart the first offset that Kafka still holds of a partition
 */
public record EventsTopic(
    String name,
    int partitions,
    Function<Delivery, Event> decoder,
    ToIntFunction<byte[]> keyHash,
    IntToLongFunction logStart) {

  /** Where Kafka's Java client puts a record with this key. */
  public int partitionOf(byte[] key) {
    return (keyHash.applyAsInt(key) & Integer.MAX_VALUE) % partitions;
  }
}
