package dev.tachline.bench.scale;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.schemas.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads the requests topic as a user's consumer would, on a thread of its own. */
final class CommittedRequests implements AutoCloseable {
  private final AtomicLong count = new AtomicLong();
  private volatile @Nullable RuntimeException failure;
  private volatile boolean closed;

  /** {@code seen} gets each request's id as soon as its record can be read. */
  CommittedRequests(String bootstrapServers, Consumer<String> seen) {
    Thread thread = new Thread(() -> read(bootstrapServers, seen), "committed-requests");
    thread.setDaemon(true);
    thread.start();
  }

  long count() {
    RuntimeException fault = failure;
    if (fault != null) {
      throw new BenchFailure("Could not read the requests topic.", fault);
    }
    return count.get();
  }

  private void read(String bootstrapServers, Consumer<String> seen) {
    Map<String, Object> settings =
        Map.of(
            ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers,
            ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new ByteBufferDeserializer())) {
      consumer.assign(
          consumer.partitionsFor(Topics.DEFAULT.requests()).stream()
              .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
              .toList());
      while (!closed) {
        for (var record : consumer.poll(Duration.ofMillis(100))) {
          seen.accept(record.key());
          count.incrementAndGet();
        }
      }
    } catch (RuntimeException e) {
      failure = e;
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
