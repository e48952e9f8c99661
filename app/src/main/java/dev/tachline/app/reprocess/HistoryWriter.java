package dev.tachline.app.reprocess;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.schemas.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Writes parcels to the history topic, in one transaction with the bookmark that follows them. */
final class HistoryWriter implements AutoCloseable {
  private static final byte[] BOOKMARK_KEY = "bookmark".getBytes(UTF_8);

  /** Before compression, which is how a large event got into the events topic. */
  private static final int MAX_PARCEL_BYTES = 64 << 20;

  private final Topics topics;
  private final KafkaProducer<byte[], byte[]> producer;
  private final List<ProducerRecord<byte[], byte[]>> waiting = new ArrayList<>();
  private long waitingBytes;

  HistoryWriter(Job job) {
    topics = job.output();
    Map<String, Object> settings = new HashMap<>(job.kafka());
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topics.history());
    settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    settings.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 * 1024);
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, MAX_PARCEL_BYTES);
    settings.put(ProducerConfig.BUFFER_MEMORY_CONFIG, (long) MAX_PARCEL_BYTES);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Settles what an earlier run left open, and stops that run if it is still alive. */
  void takeOver() {
    producer.initTransactions();
  }

  /** Holds it until the commit, so that no transaction stays open while the source is slow. */
  void add(int partition, byte[] parcel) {
    waiting.add(new ProducerRecord<>(topics.history(), partition, null, parcel));
    waitingBytes += parcel.length;
  }

  long waitingBytes() {
    return waitingBytes;
  }

  /** Returns the offset after the last parcel, for each partition that got one. */
  Map<TopicPartition, Long> commit(Bookmark bookmark) {
    Map<TopicPartition, Long> ends = new ConcurrentHashMap<>();
    waiting.add(new ProducerRecord<>(topics.bookmark(), 0, BOOKMARK_KEY, bookmark.encode()));
    producer.beginTransaction();
    for (ProducerRecord<byte[], byte[]> record : waiting) {
      // A send that fails makes the commit fail.
      Future<RecordMetadata> unused =
          producer.send(
              record,
              (at, failure) -> {
                if (failure == null && at.topic().equals(topics.history())) {
                  ends.put(new TopicPartition(at.topic(), at.partition()), at.offset() + 1);
                }
              });
    }
    producer.flush();
    producer.commitTransaction();
    waiting.clear();
    waitingBytes = 0;
    return ends;
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
