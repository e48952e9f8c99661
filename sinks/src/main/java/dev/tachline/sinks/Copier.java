package dev.tachline.sinks;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.wire.WireFormat;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Moves records from the output topics to the store, one batch at a time, on one thread.
 *
 * <p>It joins no consumer group, so after a crash there is no dead member to wait for. Any failure
 * drops the batch in hand, and the next step starts again from the offsets in the store.
 */
final class Copier implements AutoCloseable {
  private static final Duration LINGER = Duration.ofMillis(200);
  private static final Duration IDLE_POLL = Duration.ofSeconds(1);
  private static final Duration BUSY_POLL = Duration.ofMillis(10);
  private static final Duration LAG_INTERVAL = Duration.ofSeconds(1);
  private static final Duration TIDY_INTERVAL = Duration.ofMinutes(1);
  private static final int MAX_BATCH_BYTES = 8 << 20;

  private final Store store;
  private final Upkeep upkeep;
  private final BatchDecoder decoder;
  private final SinkMetrics metrics;
  private final OutputLogs logs;
  private final Positions positions;
  private final KafkaConsumer<byte[], byte[]> consumer;

  private boolean positioned;
  private boolean batchWasFull;
  private long lagDueNanos = System.nanoTime();
  private long tidyDueNanos = System.nanoTime() + TIDY_INTERVAL.toNanos();

  Copier(
      Store store, Map<String, String> kafka, Topics topics, WireFormat wire, SinkMetrics metrics) {
    this.store = store;
    upkeep = new Upkeep(store, metrics::setPendingParts);
    this.metrics = metrics;
    decoder = new BatchDecoder(topics, wire);
    logs = new OutputLogs(kafka, decoder.topics());
    positions = new Positions(store, logs, topics);
    try {
      consumer =
          new KafkaConsumer<>(
              consumerSettings(kafka), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    } catch (RuntimeException e) {
      logs.close();
      throw e;
    }
  }

  /** Stores one batch, or finds that there is nothing to store. */
  void step() {
    try {
      copyBatch();
    } catch (StoreException | RegistryUnavailableException e) {
      // The brokers still answer, so the lag can show the outage.
      measureLag();
      throw e;
    }
  }

  @Override
  public void close() {
    try (logs) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private void copyBatch() {
    if (!positioned) {
      positions.load();
      consumer.assign(positions.all().keySet());
      positions
          .all()
          .forEach((partition, position) -> consumer.seek(partition, position.nextOffset()));
      measureLag();
    }
    positioned = false;
    Batch batch = new Batch();
    Map<TopicPartition, Long> outOfRange = fill(batch);
    // After the read, so that records of a recreated topic never get in at the old one's offsets.
    boolean samePartitions = positions.verify();
    // The consumer's position, unlike the last record's offset, passes transaction markers too.
    // Retention may delete those, and an offset left before them would look like lost data.
    List<OffsetTable.Advance> advances = positions.advancesTo(consumer::position);
    if (!advances.isEmpty()) {
      Optional<Store.Written> written = store.write(batch, advances);
      if (written.isEmpty()) {
        return;
      }
      metrics.stored(batch, written.get().resentRequests());
    }
    positions.moved(advances);
    outOfRange.forEach(
        (partition, offset) -> consumer.seek(partition, positions.resumeFrom(partition, offset)));
    positioned = samePartitions;
    keepHouse(batch);
  }

  /** Returns the positions that the broker does not have. */
  private Map<TopicPartition, Long> fill(Batch batch) {
    try {
      long bytes = poll(upkeep.isRollingUp() ? BUSY_POLL : IDLE_POLL, batch);
      long deadlineNanos = System.nanoTime() + LINGER.toNanos();
      while (bytes > 0 && bytes < MAX_BATCH_BYTES && deadlineNanos - System.nanoTime() > 0) {
        bytes += poll(Duration.ofNanos(Math.max(0, deadlineNanos - System.nanoTime())), batch);
      }
      batchWasFull = bytes >= MAX_BATCH_BYTES;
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

  private void keepHouse(Batch batch) {
    if (System.nanoTime() - lagDueNanos >= 0) {
      measureLag();
    }
    upkeep.runIfDue(batchWasFull);
    if (batch.rows() == 0 && System.nanoTime() - tidyDueNanos >= 0) {
      tidyDueNanos = System.nanoTime() + TIDY_INTERVAL.toNanos();
      store.tidy();
    }
  }

  private void measureLag() {
    if (!positions.all().isEmpty()) {
      metrics.setLagRecords(positions.lagRecords());
    }
    lagDueNanos = System.nanoTime() + LAG_INTERVAL.toNanos();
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
