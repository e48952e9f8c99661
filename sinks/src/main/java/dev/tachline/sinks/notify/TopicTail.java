package dev.tachline.sinks.notify;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.state.IncompatibleStateException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a topic with no consumer group, so that every process sees all of it. */
public final class TopicTail implements Worker.Job {
  private static final Logger LOG = LoggerFactory.getLogger(TopicTail.class);

  private final Map<String, String> kafka;
  private final String topic;
  private final @Nullable Duration reach;
  private final Consumer<byte[]> reader;
  private final Deque<ConsumerRecord<byte[], byte[]>> unread = new ArrayDeque<>();
  private final CountDownLatch loaded = new CountDownLatch(1);
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;
  private Map<TopicPartition, Long> ends = Map.of();

  /**
   * Reads nothing until a {@link Worker} runs it.
   *
   * @param reach how far back to begin; null for the topic's start
   * @param reader throws IllegalArgumentException to skip a value, and anything else to get it
   *     again
   */
  public TopicTail(
      Map<String, String> kafka, String topic, @Nullable Duration reach, Consumer<byte[]> reader) {
    this.kafka = Map.copyOf(kafka);
    this.topic = topic;
    this.reach = reach;
    this.reader = reader;
  }

  /** Waits until all that the topic held at the start has been read, and says whether it has. */
  public boolean awaitLoaded(Duration limit) throws InterruptedException {
    return loaded.await(limit.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void step() {
    if (consumer == null) {
      consumer = Consumers.open(kafka, null);
    }
    KafkaConsumer<byte[], byte[]> log = consumer;
    if (ends.isEmpty()) {
      ends = seek(log);
    }
    if (unread.isEmpty()) {
      log.poll(Consumers.POLL).forEach(unread::add);
    }
    for (; !unread.isEmpty(); unread.remove()) {
      pass(unread.element(), reader);
    }
    if (loaded.getCount() > 0
        && ends.entrySet().stream()
            .allMatch(end -> log.position(end.getKey(), Consumers.CALL) >= end.getValue())) {
      loaded.countDown();
    }
  }

  /** One record that cannot be read must not hold up the alerts behind it. */
  static void pass(ConsumerRecord<byte[], byte[]> record, Consumer<byte[]> reader) {
    try {
      if (record.value() != null) {
        reader.accept(record.value());
      }
    } catch (IllegalArgumentException | IncompatibleStateException e) {
      LOG.error(
          "Skipped {}-{} at offset {}. {}",
          record.topic(),
          record.partition(),
          record.offset(),
          e.getMessage());
    }
  }

  private Map<TopicPartition, Long> seek(KafkaConsumer<byte[], byte[]> log) {
    List<TopicPartition> partitions =
        log.partitionsFor(topic, Consumers.CALL).stream()
            .map(partition -> new TopicPartition(topic, partition.partition()))
            .toList();
    if (partitions.isEmpty()) {
      throw new IllegalStateException("The topic " + topic + " does not exist.");
    }
    log.assign(partitions);
    Map<TopicPartition, Long> last = log.endOffsets(partitions, Consumers.CALL);
    if (reach != null) {
      long fromMillis = System.currentTimeMillis() - reach.toMillis();
      log.offsetsForTimes(
              partitions.stream()
                  .collect(Collectors.toMap(partition -> partition, partition -> fromMillis)),
              Consumers.CALL)
          .forEach(
              (partition, found) ->
                  log.seek(
                      partition,
                      found == null ? requireNonNull(last.get(partition)) : found.offset()));
    }
    return last;
  }

  @Override
  public void close() {
    Consumers.close(consumer);
  }
}
