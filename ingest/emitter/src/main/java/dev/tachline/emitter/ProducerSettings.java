package dev.tachline.emitter;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The user's producer settings, with the emitter's defaults and the few that it must fix. */
final class ProducerSettings {
  private ProducerSettings() {}

  static Map<String, Object> of(Map<String, String> given) {
    if (given.getOrDefault(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, "").isBlank()) {
      throw new IllegalArgumentException("bootstrap.servers is not set. Give HOST:PORT.");
    }
    Map<String, Object> settings = new HashMap<>(given);
    settings.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
    settings.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, 10);
    // Events should wait in the emitter, which can shed and spool them, and not in the producer.
    settings.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5000);
    settings.putIfAbsent(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 5000);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    settings.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    // The pipeline expects each request where the default partitioner puts its id.
    settings.remove(ProducerConfig.PARTITIONER_CLASS_CONFIG);
    settings.remove("partitioner.ignore.keys");
    settings.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    try {
      Map<String, Object> parsed = ProducerConfig.configDef().parse(settings);
      long leastMillis =
          millis(parsed.get(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG))
              + millis(parsed.get(ProducerConfig.LINGER_MS_CONFIG));
      settings.putIfAbsent(
          ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, String.valueOf(leastMillis + 3000));
    } catch (ConfigException e) {
      throw new IllegalArgumentException("Kafka's settings are wrong: " + e.getMessage(), e);
    }
    return settings;
  }

  static Map<String, Object> forAdmin(Map<String, Object> producer) {
    Map<String, Object> settings = new HashMap<>(producer);
    // The admin client would log a refused connection many times a second.
    settings.putIfAbsent(ProducerConfig.RECONNECT_BACKOFF_MS_CONFIG, 1000);
    return settings;
  }

  private static long millis(@Nullable Object parsed) {
    return Long.parseLong(String.valueOf(parsed));
  }
}
