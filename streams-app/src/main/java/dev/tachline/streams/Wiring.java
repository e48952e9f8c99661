package dev.tachline.streams;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.PatientDecoder;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.jspecify.annotations.Nullable;

/**
 * What the processors are given from outside.
 *
 * @param partitions of the events topic
 * @param history null for a live pipeline
 */
record Wiring(
    PolicySource policy,
    AlertRules alerts,
    Topics topics,
    int partitions,
    HeapShares memory,
    WireFormat wire,
    PatientDecoder decoder,
    LogWatch log,
    CommitPace pace,
    Pressure pressure,
    @Nullable History history) {

  /** Kafka Streams can learn of added partitions first, and must not run them with no state. */
  int partitionOf(ProcessingContext context) {
    int partition = context.taskId().partition();
    if (partition >= partitions) {
      throw new StreamsException(topics.events() + " has gained partitions.");
    }
    return partition;
  }
}
