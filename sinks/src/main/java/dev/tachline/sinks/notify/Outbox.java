package dev.tachline.sinks.notify;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.alert.Alert;
import dev.tachline.schemas.wire.Codec;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The records that one webhook has yet to be sent. Its place is a consumer group's offset, so it
 * outlives a restart, and of several processes only one holds it.
 *
 * <p>A new webhook is told what is firing, and none of the history. Where that history ends is kept
 * beside the offset.
 */
final class Outbox implements ConsumerRebalanceListener {
  private static final int MAX_WAITING = 1000;

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Codec<Alert> codec;
  private final Deque<ConsumerRecord<byte[], byte[]>> unread = new ArrayDeque<>();
  private final Deque<Entry> waiting = new ArrayDeque<>();
  private final Map<TopicPartition, Long> historyEnds = new HashMap<>();
  private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();

  private record Entry(TopicPartition partition, long offset, Alert alert) {}

  Outbox(Map<String, String> kafka, String topic, String group, Codec<Alert> codec) {
    this.consumer = Consumers.open(kafka, group);
    this.codec = codec;
    consumer.subscribe(List.of(topic), this);
  }

  /** The next to send, or null. {@code eager} takes one that is at hand with no wait for more. */
  @Nullable Alert peek(boolean eager) {
    boolean loading = isLoading();
    if (!loading && waiting.size() + unread.size() >= MAX_WAITING) {
      consumer.pause(consumer.assignment());
    } else {
      consumer.resume(consumer.assignment());
    }
    consumer
        .poll(eager && !loading && !waiting.isEmpty() ? Duration.ZERO : Consumers.POLL)
        .forEach(unread::add);
    findPlaces();
    for (; !unread.isEmpty(); unread.remove()) {
      ConsumerRecord<byte[], byte[]> record = unread.element();
      TopicTail.pass(
          record,
          value ->
              add(
                  new Entry(
                      new TopicPartition(record.topic(), record.partition()),
                      record.offset(),
                      codec.decode(value))));
    }
    commit();
    return waiting.isEmpty() || isLoading() ? null : waiting.element().alert();
  }

  private void add(Entry entry) {
    if (entry.offset() < historyEnd(entry.partition())) {
      waiting.removeIf(earlier -> earlier.alert().id().equals(entry.alert().id()));
      if (!entry.alert().firing()) {
        return;
      }
    }
    waiting.add(entry);
  }

  /** The one that {@link #peek} gave needs no more tries. */
  void remove() {
    Entry done = waiting.remove();
    note(done.partition(), done.offset() + 1);
    commit();
  }

  private void findPlaces() {
    Set<TopicPartition> unplaced = new HashSet<>(consumer.assignment());
    unplaced.removeAll(historyEnds.keySet());
    for (TopicPartition partition : unplaced) {
      OffsetAndMetadata place =
          consumer.committed(Set.of(partition), Consumers.CALL).get(partition);
      long end =
          requireNonNull(consumer.endOffsets(Set.of(partition), Consumers.CALL).get(partition));
      if (place == null) {
        historyEnds.put(partition, end);
        note(partition, 0);
      } else {
        // An operator's reset of the offset clears the note, and a topic made anew voids it.
        long noted = place.metadata().matches("\\d{1,18}") ? Long.parseLong(place.metadata()) : 0;
        historyEnds.put(partition, noted <= end ? noted : 0);
      }
    }
  }

  private boolean isLoading() {
    return historyEnds.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey(), Consumers.CALL) < end.getValue());
  }

  private long historyEnd(TopicPartition partition) {
    return historyEnds.getOrDefault(partition, 0L);
  }

  private void note(TopicPartition partition, long offset) {
    uncommitted.put(
        partition, new OffsetAndMetadata(offset, String.valueOf(historyEnd(partition))));
  }

  private void commit() {
    if (!uncommitted.isEmpty()) {
      consumer.commitSync(Map.copyOf(uncommitted), Consumers.CALL);
      uncommitted.clear();
    }
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    unread.removeIf(
        record -> partitions.contains(new TopicPartition(record.topic(), record.partition())));
    waiting.removeIf(entry -> partitions.contains(entry.partition()));
    partitions.forEach(historyEnds::remove);
    partitions.forEach(uncommitted::remove);
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

  void close() {
    Consumers.close(consumer);
  }
}
