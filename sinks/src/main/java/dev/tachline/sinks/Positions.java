package dev.tachline.sinks;

import static java.util.Objects.requireNonNull;

import dev.tachline.schemas.Topics;
import dev.tachline.sinks.OffsetTable.Advance;
import dev.tachline.sinks.OffsetTable.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The store's place in each partition, and the checks that it still fits the log. */
final class Positions {
  private static final Logger LOG = LoggerFactory.getLogger(Positions.class);

  private final Store store;
  private final OutputLogs logs;
  private final Topics topics;
  private Map<TopicPartition, Position> stored = new HashMap<>();

  Positions(Store store, OutputLogs logs, Topics topics) {
    this.store = store;
    this.logs = logs;
    this.topics = topics;
  }

  /** Reads the stored positions. A partition with none begins at its log's start. */
  void load() {
    stored = store.positions();
    Map<TopicPartition, String> ids = logs.topicIds();
    requireSameTopics(ids);
    // Before any read, which would move the store's clock past the time of the loss.
    requireNoLoss();
    stored.forEach(
        (partition, position) -> {
          if (position.wasPastTheEnd()) {
            throw pastTheEnd(partition, -position.nextOffset());
          }
        });
    List<TopicPartition> fresh =
        ids.keySet().stream().filter(each -> !stored.containsKey(each)).toList();
    if (fresh.isEmpty()) {
      return;
    }
    Map<TopicPartition, Position> starts = new HashMap<>();
    logs.starts(fresh)
        .forEach(
            (partition, offset) -> {
              starts.put(partition, new Position(requireNonNull(ids.get(partition)), offset));
              if (offset > 0 && !isProgress(partition)) {
                LOG.warn(
                    "{} starts at offset {}. The store will lack what Kafka has already deleted.",
                    describe(partition),
                    offset);
              }
            });
    store.begin(starts);
    stored = store.positions();
  }

  Map<TopicPartition, Position> all() {
    return Collections.unmodifiableMap(stored);
  }

  /** Stops the sink if a topic was replaced. False if one has gained partitions. */
  boolean verify() {
    Map<TopicPartition, String> ids = logs.topicIds();
    requireSameTopics(ids);
    return stored.keySet().containsAll(ids.keySet());
  }

  /** The moves from the stored offsets to the ones given, where they differ. */
  List<Advance> advancesTo(ToLongFunction<TopicPartition> offsets) {
    List<Advance> advances = new ArrayList<>();
    stored.forEach(
        (partition, from) -> {
          long offset = offsets.applyAsLong(partition);
          if (offset != from.nextOffset()) {
            advances.add(new Advance(partition, from, offset));
          }
        });
    return advances;
  }

  void moved(List<Advance> advances) {
    for (Advance advance : advances) {
      stored.put(advance.partition(), new Position(advance.from().topicId(), advance.nextOffset()));
    }
  }

  /** Leaves out progress, which never stops coming, so that a quiet pipeline reads 0. */
  long lagRecords() {
    List<TopicPartition> partitions =
        stored.keySet().stream().filter(each -> !isProgress(each)).toList();
    return logs.ends(partitions, IsolationLevel.READ_COMMITTED).entrySet().stream()
        .mapToLong(
            end ->
                Math.max(0, end.getValue() - requireNonNull(stored.get(end.getKey())).nextOffset()))
        .sum();
  }

  /**
   * Where to go on from an offset that the broker does not have. Stops the sink if data is gone.
   */
  long resumeFrom(TopicPartition partition, long offset) {
    long start = requireNonNull(logs.starts(List.of(partition)).get(partition));
    if (offset < start && isProgress(partition)) {
      // Totals are cumulative, so the older ones are not missed.
      return start;
    }
    if (offset < start) {
      requireNoLoss();
      // Another sink stored them in time, and the next write finds that out.
      return start;
    }
    // The log will grow past the offset, with other records than those that were stored.
    String topicId = requireNonNull(stored.get(partition)).topicId();
    if (store.write(transaction -> OffsetTable.markPastTheEnd(transaction, partition, topicId))) {
      throw pastTheEnd(partition, offset);
    }
    // Another sink has gone on to a new topic of this name, and the next write finds that out.
    return start;
  }

  private static SinkException pastTheEnd(TopicPartition partition, long offset) {
    return new SinkException(
        "The store has read %s up to offset %d, past the end of its log. Kafka has lost records, or was restored from an older copy. docs/backup.md says how to go on."
            .formatted(describe(partition), offset));
  }

  private void requireNoLoss() {
    Optional<KafkaLoss> loss = KafkaLoss.find(store, logs, topics);
    if (loss.isPresent()) {
      throw new SinkException(loss.get().refusal());
    }
  }

  private void requireSameTopics(Map<TopicPartition, String> ids) {
    Map<String, String> idsByName = new HashMap<>();
    ids.forEach((partition, id) -> idsByName.put(partition.topic(), id));
    stored.forEach(
        (partition, position) -> {
          String id = idsByName.get(partition.topic());
          if (id == null) {
            throw new SinkException(
                "The store was filled from %s, but kafka.topic_prefix is %s. Restore the prefix, or use a new database."
                    .formatted(partition.topic(), topics.prefix()));
          }
          if (!id.equals(position.topicId())) {
            // If another sink has accepted the loss, the next write finds that out.
            requireNoLoss();
          }
        });
  }

  private boolean isProgress(TopicPartition partition) {
    return partition.topic().equals(topics.progress());
  }

  private static String describe(TopicPartition partition) {
    return partition.topic() + " partition " + partition.partition();
  }
}
