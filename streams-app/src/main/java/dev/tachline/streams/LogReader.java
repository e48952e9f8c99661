package dev.tachline.streams;

import static java.util.Objects.requireNonNull;

import dev.tachline.topics.TopicSetup;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the committed records of one partition at a time, outside any group. */
final class LogReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(20);

  private final KafkaConsumer<byte[], byte[]> consumer;

  LogReader(Map<String, String> kafka) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // The fetch that waits at one partition's end holds up the first of the next.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) POLL.toMillis());
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** Where each partition ends, past any open transaction, so that a read waits for its outcome. */
  static List<Long> endsOf(Admin admin, String topic, int partitions) {
    List<TopicPartition> all =
        IntStream.range(0, partitions).mapToObj(each -> new TopicPartition(topic, each)).toList();
    Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
    all.forEach(partition -> wanted.put(partition, OffsetSpec.latest()));
    var ends = TopicSetup.await(admin.listOffsets(wanted).all(), "find the end of " + topic);
    return all.stream().map(partition -> requireNonNull(ends.get(partition)).offset()).toList();
  }

  /** Gives the records from one offset up to another. */
  void read(
      TopicPartition partition,
      long fromOffset,
      long endOffset,
      Consumer<ConsumerRecord<byte[], byte[]>> action) {
    seek(partition, fromOffset);
    while (consumer.position(partition) < endOffset) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (record.offset() < endOffset) {
          action.accept(record);
        }
      }
    }
  }

  /** Whether no record has been committed. It does not wait for an open transaction. */
  boolean isEmpty(TopicPartition partition) {
    seek(partition, 0);
    long stableEnd = requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
    while (consumer.position(partition) < stableEnd) {
      if (!consumer.poll(POLL).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private void seek(TopicPartition partition, long offset) {
    consumer.assign(List.of(partition));
    consumer.seek(partition, offset);
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
