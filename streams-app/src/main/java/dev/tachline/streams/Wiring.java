package dev.tachline.streams;

import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.policy.Policy;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import java.util.function.IntToLongFunction;

/**
 * What the processors are given from outside.
 *
 * @param partitions of the events topic
 * @param heapBytes the heap that all partitions' state is sized for
 * @param logStart the first offset that Kafka still holds of an events partition
 */
record Wiring(
    Policy policy,
    Topics topics,
    int partitions,
    long heapBytes,
    WireFormat wire,
    PatientDecoder decoder,
    IntToLongFunction logStart,
    Pressure pressure) {

  /** Any one process may come to hold every partition, so each gets an equal share. */
  PartitionJoin.Memory memory() {
    return new PartitionJoin.Memory(heapBytes / 3 / partitions, heapBytes / 10 / partitions);
  }
}
