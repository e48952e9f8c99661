package dev.tachline.sinks;

import dev.tachline.sinks.OffsetTable.Position;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads the output topics into batches. In a backlog it reads one while the last is stored. */
final class BatchReader implements AutoCloseable {
  private static final Duration LINGER = Duration.ofMillis(200);
  private static final Duration BROKER_PATIENCE = Duration.ofSeconds(10);
  private static final int MAX_BATCH_BYTES = 8 << 20;
  private static final int BACKLOG_RECORDS = 1000;

  private final BatchDecoder decoder;
  private final KafkaConsumer<byte[], byte[]> consumer;

  /** While this is set, the consumer is another thread's. */
  private @Nullable CompletableFuture<Read> ahead;

  /**
   * A batch, and where it ended.
   *
   * @param nextOffsets unlike the last records' offsets, these pass transaction markers too.
   *     Retention may delete those, and an offset left before them would look like lost data
   * @param outOfRange the positions that the broker does not have
   * @param behind whether many more records are waiting
   */
  record Read(
      Batch batch,
      Map<TopicPartition, Long> nextOffsets,
      Map<TopicPartition, Long> outOfRange,
      boolean behind) {}

  BatchReader(Map<String, String> kafka, BatchDecoder decoder) {
    this.decoder = decoder;
    consumer =
        new KafkaConsumer<>(
            consumerSettings(kafka), new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** Forgets whatever was read before. */
  void startAt(Map<TopicPartition, Position> positions) {
    dropAhead();
    consumer.assign(positions.keySet());
    positions.forEach((partition, position) -> consumer.seek(partition, position.nextOffset()));
  }

  /** Moves a partition that the last batch found to be out of range. */
  void seek(TopicPartition partition, long offset) {
    consumer.seek(partition, offset);
  }

  /** Waits this long for a first record. After a failure, {@link #startAt} must come next. */
  Read next(Duration patience) {
    Read read = ahead == null ? read(patience) : takeAhead(ahead);
    if (read.behind()) {
      ahead =
          CompletableFuture.supplyAsync(
              () -> read(LINGER), task -> new Thread(task, "tachline-sink-read").start());
    }
    return read;
  }

  @Override
  public void close() {
    if (ahead != null) {
      consumer.wakeup();
    }
    dropAhead();
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private Read takeAhead(CompletableFuture<Read> pending) {
    ahead = null;
    try {
      return pending.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private void dropAhead() {
    if (ahead != null) {
      ahead.handle((read, failure) -> true).join();
      ahead = null;
    }
  }

  private Read read(Duration patience) {
    Batch batch = new Batch();
    Map<TopicPartition, Long> outOfRange = fill(patience, batch);
    Map<TopicPartition, Long> nextOffsets = new HashMap<>();
    long waiting = 0;
    for (TopicPartition partition : consumer.assignment()) {
      nextOffsets.put(partition, consumer.position(partition, BROKER_PATIENCE));
      waiting += consumer.currentLag(partition).orElse(0);
    }
    // The lag is that of the last fetch, so it stands still while the brokers are away.
    boolean behind = outOfRange.isEmpty() && batch.rows() > 0 && waiting >= BACKLOG_RECORDS;
    return new Read(batch, nextOffsets, outOfRange, behind);
  }

  private Map<TopicPartition, Long> fill(Duration patience, Batch batch) {
    try {
      long bytes = poll(patience, batch);
      long deadlineNanos = System.nanoTime() + LINGER.toNanos();
      while (bytes > 0 && bytes < MAX_BATCH_BYTES && deadlineNanos - System.nanoTime() > 0) {
        bytes += poll(Duration.ofNanos(Math.max(0, deadlineNanos - System.nanoTime())), batch);
      }
      return Map.of();
    } catch (OffsetOutOfRangeException e) {
      return e.offsetOutOfRangePartitions();
    }
  }

  private long poll(Duration timeout, Batch batch) {
    long bytes = 0;
    for (ConsumerRecord<byte[], byte[]> record : consumer.poll(timeout)) {
      decoder.decode(record, batch);
      bytes += Math.max(1, record.serializedValueSize());
    }
    return bytes;
  }

  private static Map<String, Object> consumerSettings(Map<String, String> kafka) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.putIfAbsent(ConsumerConfig.CLIENT_ID_CONFIG, "tachline-sink-" + UUID.randomUUID());
    settings.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, MAX_BATCH_BYTES);
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    return settings;
  }
}
