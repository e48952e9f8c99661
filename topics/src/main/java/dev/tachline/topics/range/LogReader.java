package dev.tachline.topics.range;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads the committed records of a topic with one partition, in no consumer group. */
public final class LogReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final KafkaConsumer<byte[], byte[]> log;
  private final TopicPartition partition;

  public LogReader(Map<String, String> kafka, String topic) {
    log = consumer(kafka);
    partition = new TopicPartition(topic, 0);
    log.assign(List.of(partition));
  }

  /** The value of the topic's last record, found without reading all of it. Null with none. */
  public static byte @Nullable [] last(Map<String, String> kafka, String topic) {
    try (LogReader reader = new LogReader(kafka, topic)) {
      return reader.last();
    }
  }

  static KafkaConsumer<byte[], byte[]> consumer(Map<String, String> kafka) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // Closing, and the fetch for another partition, wait for the one that is under way.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
    return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** Gives each value that it has not given yet, up to the topic's present end. */
  public void readOn(Consumer<byte[]> values) {
    long end = requireNonNull(log.endOffsets(List.of(partition)).get(partition));
    long heardNanos = System.nanoTime();
    while (log.position(partition) < end) {
      if (System.nanoTime() - heardNanos > PATIENCE.toNanos()) {
        throw new TimeoutException("Cannot read " + partition.topic() + " to its end.");
      }
      for (ConsumerRecord<byte[], byte[]> record : log.poll(POLL)) {
        values.accept(record.value());
        heardNanos = System.nanoTime();
      }
    }
  }

  private byte @Nullable [] last() {
    long start = requireNonNull(log.beginningOffsets(List.of(partition)).get(partition));
    long end = requireNonNull(log.endOffsets(List.of(partition)).get(partition));
    AtomicReference<byte[]> last = new AtomicReference<>();
    // Markers and aborted records take offsets too, so it may lie some way back.
    for (long reach = 64; ; reach *= 16) {
      log.seek(partition, Math.max(start, end - reach));
      readOn(last::set);
      if (last.get() != null || end - reach <= start) {
        return last.get();
      }
    }
  }

  @Override
  public void close() {
    log.close();
  }
}
