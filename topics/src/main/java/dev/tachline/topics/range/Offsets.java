package dev.tachline.topics.range;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.topics.TopicSetup;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Finds places in a topic. Each list has one offset for each partition. */
public record Offsets(Admin admin, String topic, int partitions) {
  /** Over the partitions that an existing topic has now. */
  public static Offsets of(Admin admin, String topic) {
    var described =
        requireNonNull(admin.describeTopics(List.of(topic)).topicNameValues().get(topic));
    return new Offsets(
        admin, topic, TopicSetup.await(described, "describe " + topic).partitions().size());
  }

  public static void write(StateWriter out, List<Long> offsets) {
    out.number(offsets.size());
    offsets.forEach(out::number);
  }

  public static List<Long> read(StateReader in) {
    return Stream.generate(in::number).limit(in.length()).toList();
  }

  public List<Long> oldest() {
    return find(OffsetSpec.earliest());
  }

  public List<Long> ends() {
    return find(OffsetSpec.latest());
  }

  /** Whether anything was ever appended, even if it is gone or not committed. */
  public boolean wasWritten() {
    return ask(OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED).stream()
        .anyMatch(end -> end.offset() > 0);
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

  /** The latest append time in the topic; empty if it holds nothing. */
  public Optional<Instant> newest() {
    return ask(OffsetSpec.maxTimestamp(), IsolationLevel.READ_UNCOMMITTED).stream()
        .map(ListOffsetsResultInfo::timestamp)
        .filter(millis -> millis >= 0)
        .max(Long::compare)
        .map(Instant::ofEpochMilli);
  }

  private List<Long> find(OffsetSpec which) {
    return ask(which, IsolationLevel.READ_COMMITTED).stream()
        .map(ListOffsetsResultInfo::offset)
        .toList();
  }

  private List<ListOffsetsResultInfo> ask(OffsetSpec which, IsolationLevel level) {
    Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
    IntStream.range(0, partitions).forEach(p -> wanted.put(new TopicPartition(topic, p), which));
    var found = admin.listOffsets(wanted, new ListOffsetsOptions(level));
    return IntStream.range(0, partitions)
        .mapToObj(p -> found.partitionResult(new TopicPartition(topic, p)))
        .map(answer -> TopicSetup.await(answer, "find offsets in " + topic))
        .toList();
  }
}
