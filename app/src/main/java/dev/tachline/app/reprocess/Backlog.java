package dev.tachline.app.reprocess;

import dev.tachline.topics.TopicSetup;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Keeps the history topic short, so that reprocessing needs no room for a copy of the events. */
final class Backlog {
  private static final int MAX_BATCHES = 4;

  private final Admin admin;
  private final String group;
  private final Queue<Map<TopicPartition, Long>> batches = new ArrayDeque<>();

  Backlog(Admin admin, String group) {
    this.admin = admin;
    this.group = group;
  }

  /** Notes where a batch ends. */
  void add(Map<TopicPartition, Long> ends) {
    batches.add(ends);
  }

  /** Deletes what the topology has committed, and says whether another batch may be fed. */
  boolean hasRoom() {
    if (batches.size() < MAX_BATCHES) {
      return true;
    }
    Map<TopicPartition, OffsetAndMetadata> committed =
        TopicSetup.await(
            admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
            "read the offsets of " + group);
    Map<TopicPartition, RecordsToDelete> done = new HashMap<>();
    while (!batches.isEmpty() && isCovered(batches.element(), committed)) {
      batches
          .remove()
          .forEach((partition, end) -> done.put(partition, RecordsToDelete.beforeOffset(end)));
    }
    TopicSetup.await(
        admin.deleteRecords(done).all().thenApply(nothing -> done), "trim the history topic");
    return batches.size() < MAX_BATCHES;
  }

  private static boolean isCovered(
      Map<TopicPartition, Long> ends, Map<TopicPartition, OffsetAndMetadata> committed) {
    return ends.entrySet().stream()
        .allMatch(
            end -> {
              OffsetAndMetadata read = committed.get(end.getKey());
              return read != null && read.offset() >= end.getValue();
            });
  }
}
