package dev.tachline.flink.plan;

import dev.tachline.topics.TopicSetup;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Finds places in a topic. Each list has one offset for each partition. */
public record Offsets(Admin admin, String topic, int partitions) {
  public List<Long> oldest() {
    return find(OffsetSpec.earliest());
  }

  public List<Long> ends() {
    return find(OffsetSpec.latest());
  }

  /** The first record appended at or after the time, or else the end. */
  public List<Long> at(Instant time) {
    // Asked first, so that a record that comes between the two questions is not passed over.
    List<Long> ends = ends();
    // Append times are whole milliseconds, and a negative one has a meaning of its own.
    List<Long> found =
        find(OffsetSpec.forTimestamp(Math.max(0, time.plusNanos(999_999).toEpochMilli())));
    return IntStream.range(0, partitions)
        .mapToObj(p -> found.get(p) < 0 ? ends.get(p) : found.get(p))
        .toList();
  }

  private List<Long> find(OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
    IntStream.range(0, partitions).forEach(p -> wanted.put(new TopicPartition(topic, p), which));
    var found = admin.listOffsets(wanted, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED));
    return IntStream.range(0, partitions)
        .mapToObj(
            p ->
                TopicSetup.await(
                        found.partitionResult(new TopicPartition(topic, p)),
                        "find offsets in " + topic)
                    .offset())
        .toList();
  }
}
