package dev.tachline.sinks;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

/** What the brokers say about the topics that a sink reads. Failures are KafkaExceptions. */
final class OutputLogs implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 10_000;

  private final Admin admin;
  private final List<String> topics;

  OutputLogs(Map<String, String> kafka, List<String> topics) {
    this.admin = Admin.create(Map.<String, Object>copyOf(kafka));
    this.topics = topics;
  }

  /** Every partition, with the id of its topic. */
  Map<TopicPartition, String> topicIds() {
    Map<TopicPartition, String> ids = new HashMap<>();
    DescribeTopicsOptions options = new DescribeTopicsOptions().timeoutMs(TIMEOUT_MILLIS);
    admin
        .describeTopics(topics, options)
        .topicNameValues()
        .forEach(
            (name, answer) -> {
              TopicDescription topic = get(answer, name);
              topic
                  .partitions()
                  .forEach(
                      each ->
                          ids.put(
                              new TopicPartition(name, each.partition()),
                              topic.topicId().toString()));
            });
    return ids;
  }

  Map<TopicPartition, Long> starts(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
  }

  Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions, IsolationLevel isolation) {
    return offsets(partitions, OffsetSpec.latest(), isolation);
  }

  /** The time from which none of these lacks a record. For an empty one that is now. */
  Instant wholeSince(Collection<TopicPartition> partitions) {
    Instant now = Instant.now();
    return list(partitions, OffsetSpec.forTimestamp(0), IsolationLevel.READ_UNCOMMITTED)
        .values()
        .stream()
        .map(first -> first.timestamp() < 0 ? now : Instant.ofEpochMilli(first.timestamp()))
        .max(Comparator.naturalOrder())
        .orElse(now);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    list(partitions, which, isolation)
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  private Map<TopicPartition, ListOffsetsResultInfo> list(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
    partitions.forEach(partition -> wanted.put(partition, which));
    ListOffsetsOptions options = new ListOffsetsOptions(isolation).timeoutMs(TIMEOUT_MILLIS);
    return get(admin.listOffsets(wanted, options).all(), "offsets");
  }

  private static <T> T get(KafkaFuture<T> answer, String subject) {
    try {
      return answer.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new KafkaException(
          "Cannot look up " + subject + " in Kafka: " + cause.getMessage(), cause);
    }
  }
}
