package dev.tachline.flink;

import dev.tachline.flink.plan.Brokers;
import dev.tachline.flink.plan.Receipt;
import dev.tachline.flink.plan.Receipts;
import dev.tachline.flink.plan.RefusedException;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.range.LogReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a job with no saved state may begin. Whether there is such state shows only once
 * the job runs, so the output sink has the last word.
 */
final class Succession {
  /** A job that runs with the default interval writes several receipts in this time. */
  private static final Duration STILLNESS = Duration.ofSeconds(10);

  private final Admin admin;
  private final Map<String, String> kafka;
  private final Topics topics;
  private final int partitions;
  private final boolean claimed;

  /** Where to read from, and the receipt of the Flink job that stopped there, if one did. */
  record Start(List<Long> offsets, @Nullable Receipt receipt) {}

  Succession(Admin admin, Map<String, String> kafka, Topics topics, int partitions) {
    this.admin = admin;
    this.kafka = kafka;
    this.topics = topics;
    this.partitions = partitions;
    this.claimed = TopicSetup.exists(admin, topics.flinkReceipts());
  }

  Start afresh() {
    Brokers.requireNoStreamsRole(admin, topics);
    if (hasOutput() && lastReceipt() == null) {
      throw new RefusedException(
          "The prefix %s already has output from the streams role, and reading %s from its start would bill every request again. To go on from where that role stopped, pass --take-over. To reprocess a range, name an output prefix that is not in use."
              .formatted(topics.prefix(), topics.events()));
    }
    return new Start(Collections.nCopies(partitions, 0L), null);
  }

  Start takeOver() {
    Brokers.requireNoStreamsRole(admin, topics);
    Receipt receipt = lastReceipt();
    if (receipt != null) {
      requireStopped(receipt);
      return new Start(receipt.nextOffsets(), receipt);
    }
    Map<TopicPartition, OffsetAndMetadata> read =
        TopicSetup.await(
            admin.listConsumerGroupOffsets(topics.group()).partitionsToOffsetAndMetadata(),
            "read the offsets of " + topics.group());
    List<Long> offsets = new ArrayList<>();
    for (int partition = 0; partition < partitions; partition++) {
      OffsetAndMetadata next = read.get(new TopicPartition(topics.events(), partition));
      if (next == null && hasOutput()) {
        throw new RefusedException(
            "Kafka no longer knows how far the group %s read partition %d of %s, so nothing can take over from it. Start a new topic prefix."
                .formatted(topics.group(), partition, topics.events()));
      }
      offsets.add(next == null ? 0 : next.offset());
    }
    return new Start(offsets, null);
  }

  private void requireStopped(Receipt receipt) {
    Duration age =
        Duration.ofMillis(Math.max(0, System.currentTimeMillis() - receipt.writtenMillis()));
    if (age.compareTo(STILLNESS) < 0) {
      Receipts.pause(STILLNESS.minus(age));
    }
    if (!receipt.equals(lastReceipt())) {
      throw new RefusedException(
          "Another Flink job is still writing to the prefix "
              + topics.prefix()
              + ". Stop it before taking over.");
    }
  }

  private @Nullable Receipt lastReceipt() {
    return claimed ? Receipts.last(kafka, topics) : null;
  }

  /** Either engine writes progress along with any other output, and that topic is never emptied. */
  private boolean hasOutput() {
    return LogReader.last(kafka, topics.progress()) != null;
  }
}
