package dev.tachline.flink.plan;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Finds the last committed record of a topic with one partition, without reading all of it. */
public final class LastRecord {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private LastRecord() {}

  /** Its value; null if there is none. */
  public static byte @Nullable [] of(Map<String, String> kafka, String topic) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // Closing waits for the fetch that is under way.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
    TopicPartition partition = new TopicPartition(topic, 0);
    try (var log =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      log.assign(List.of(partition));
      long start = requireNonNull(log.beginningOffsets(List.of(partition)).get(partition));
      long end = requireNonNull(log.endOffsets(List.of(partition)).get(partition));
      // Markers and aborted records take offsets too, so it may lie some way back.
      for (long reach = 64; ; reach *= 16) {
        log.seek(partition, Math.max(start, end - reach));
        byte[] last = readUpTo(log, partition, end);
        if (last != null || end - reach <= start) {
          return last;
        }
      }
    }
  }

  private static byte @Nullable [] readUpTo(
      KafkaConsumer<byte[], byte[]> log, TopicPartition partition, long end) {
    long started = System.nanoTime();
    byte[] last = null;
    while (log.position(partition) < end) {
      if (System.nanoTime() - started > PATIENCE.toNanos()) {
        throw new TimeoutException("Cannot read " + partition.topic() + " to its end.");
      }
      for (ConsumerRecord<byte[], byte[]> record : log.poll(POLL)) {
        last = record.value();
      }
    }
    return last;
  }
}
