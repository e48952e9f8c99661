package dev.tachline.sinks.notify;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Kafka consumers that read only what is committed, and commit nothing unasked. */
final class Consumers {
  static final Duration POLL = Duration.ofMillis(200);
  static final Duration CALL = Duration.ofSeconds(10);

  private Consumers() {}

  static KafkaConsumer<byte[], byte[]> open(Map<String, String> kafka, @Nullable String group) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.remove(ConsumerConfig.CLIENT_ID_CONFIG);
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
    if (group != null) {
      settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
      // After a crash, deliveries wait for this long.
      settings.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
    }
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  static void close(@Nullable KafkaConsumer<byte[], byte[]> consumer) {
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
    }
  }
}
