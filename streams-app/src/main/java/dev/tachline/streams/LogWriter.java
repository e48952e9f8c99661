package dev.tachline.streams;

import dev.tachline.topics.TopicSetup;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Writes in transactions. A pipeline's writers share one id, so each fences those before it. */
final class LogWriter implements AutoCloseable {
  /** Within the 15 minutes that brokers allow by default. */
  private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(10);

  private final Producer<byte[], byte[]> producer;

  LogWriter(PipelineSettings pipeline) {
    Map<String, Object> settings = new HashMap<>(pipeline.kafka());
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, pipeline.applicationId() + "-growth");
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) TRANSACTION_TIMEOUT.toMillis());
    settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    settings.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, TopicSetup.MAX_INTERNAL_RECORD_BYTES);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Ends what an earlier writer left open, and begins the first transaction. */
  void begin() {
    producer.initTransactions();
    producer.beginTransaction();
  }

  /** With no partition, the key picks it. */
  @SuppressWarnings("FutureReturnValueIgnored") // A send that fails makes the commit fail.
  void write(String topic, @Nullable Integer partition, byte[] key, byte @Nullable [] value) {
    producer.send(new ProducerRecord<>(topic, partition, key, value));
  }

  /** Commits, and begins the next transaction. */
  void commit() {
    producer.commitTransaction();
    producer.beginTransaction();
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
