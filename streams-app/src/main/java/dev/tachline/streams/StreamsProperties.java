package dev.tachline.streams;

import dev.tachline.topics.TopicSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Properties;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsConfig;

/** The Kafka Streams configuration: defaults, then the user's settings, then what cannot change. */
final class StreamsProperties {
  private StreamsProperties() {}

  static Properties of(PipelineSettings settings, int partitions) {
    Properties properties = new Properties();
    int threads = Math.max(1, Math.min(partitions, Runtime.getRuntime().availableProcessors() / 2));
    properties.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, threads);
    properties.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, CommitPace.BACKLOG_MILLIS);
    // Order between inputs does not matter, since time moves only with the slowest of them.
    properties.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    // A broker outage is a wait, however long.
    properties.put(StreamsConfig.TASK_TIMEOUT_MS_CONFIG, Duration.ofDays(365).toMillis());
    properties.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, SharedRocksMemory.class);
    // Only committed writes reach RocksDB, so a crash replays seconds of changelog, not a whole
    // day.
    properties.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
    properties.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, instanceId(settings.stateDir()));
    properties.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 20_000);
    // A backfill releases thousands of parts in one step. If a busy machine cannot finish that
    // within the timeout, it starts the same step again for ever.
    properties.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 60_000);
    properties.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    properties.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
    properties.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, TopicSetup.MAX_INTERNAL_RECORD_BYTES);

    // A whole poll of events is one record to Streams, so it must hold few.
    properties.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 2);
    // The system sizes socket buffers better than Kafka's fixed 64 KiB.
    properties.put(StreamsConfig.RECEIVE_BUFFER_CONFIG, -1);
    properties.putAll(settings.kafka());
    properties.putAll(settings.streams());

    properties.put(StreamsConfig.APPLICATION_ID_CONFIG, settings.applicationId());
    properties.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    properties.put(StreamsConfig.STATE_DIR_CONFIG, settings.stateDir().toString());
    properties.put(StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
    properties.put(StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
    Bundler.install(properties, settings.topics().events());
    return properties;
  }

  /** With a stable id, a restarted instance need not wait for its own session to time out. */
  static String instanceId(Path stateDir) {
    Path file = stateDir.resolve("instance-id");
    try {
      if (!Files.exists(file) || Files.size(file) == 0) {
        Files.createDirectories(stateDir);
        Path draft =
            Files.writeString(stateDir.resolve("instance-id.tmp"), UUID.randomUUID().toString());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      }
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot keep state in " + stateDir + ": " + e, e);
    }
  }
}
