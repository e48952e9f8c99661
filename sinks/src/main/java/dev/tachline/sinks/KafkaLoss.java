package dev.tachline.sinks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.schemas.Topics;
import dev.tachline.sinks.OffsetTable.Position;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.kafka.common.TopicPartition;

/**
 * Results that a store has not read and Kafka no longer has, because retention deleted them or
 * their topic was replaced. A sink goes on only once the loss is accepted, which leaves a notice.
 */
public final class KafkaLoss {
  private final Store store;
  private final Topics topics;
  private final Map<TopicPartition, Position> stored;
  private final Instant since;
  private final SortedSet<String> replaced = new TreeSet<>();
  private final List<String> sentences = new ArrayList<>();

  /** Where each partition that lost records now begins. */
  private final Map<TopicPartition, Position> starts = new HashMap<>();

  private KafkaLoss(Store store, Topics topics, Map<TopicPartition, Position> stored) {
    this.store = store;
    this.topics = topics;
    this.stored = stored;
    this.since = clockOf(store);
  }

  /** Changes nothing. Failures are KafkaExceptions and {@link StoreException}s. */
  public static Optional<KafkaLoss> find(Store store, Map<String, String> kafka, Topics topics) {
    Map<TopicPartition, Position> stored = store.positions();
    if (!stored.containsKey(new TopicPartition(topics.progress(), 0))) {
      // The store is new, or has another prefix, which the sink refuses.
      return Optional.empty();
    }
    List<String> names = stored.keySet().stream().map(TopicPartition::topic).distinct().toList();
    try (OutputLogs logs = new OutputLogs(kafka, names)) {
      return find(store, logs, topics);
    }
  }

  static Optional<KafkaLoss> find(Store store, OutputLogs logs, Topics topics) {
    Map<TopicPartition, String> ids = logs.topicIds();
    // Before the positions, so that another sink that moves on meanwhile cannot look like a loss.
    Map<TopicPartition, Long> firsts = logs.starts(ids.keySet());
    KafkaLoss loss = new KafkaLoss(store, topics, store.positions());
    Map<TopicPartition, Position> logStarts = new HashMap<>();
    ids.forEach(
        (each, id) -> logStarts.put(each, new Position(id, requireNonNull(firsts.get(each)))));
    loss.findReplaced(logStarts);
    loss.findDeleted(logStarts, logs);
    return loss.starts.isEmpty() ? Optional.empty() : Optional.of(loss);
  }

  /** How far the store has the pipeline's results. It names this loss, and no later one. */
  public Instant since() {
    return since;
  }

  /** What is lost, and how to go on. */
  public String refusal() {
    return "%s To go on without them, start the sinks role with --accept-loss %s. Read docs/backup.md first."
        .formatted(description(), since);
  }

  /**
   * Moves the store to what Kafka has, and keeps a notice among the dead letters.
   *
   * @return the notice's text; empty if another process did this first
   */
  public Optional<String> accept() {
    return store.write(
        transaction -> {
          if (!OffsetTable.read(transaction).equals(stored)) {
            return Optional.empty();
          }
          OffsetTable.restart(transaction, replaced, starts);
          // With both gone it is a new pipeline, which counts from nothing.
          if (replaced.containsAll(List.of(topics.progress(), topics.requests()))) {
            ProgressTable.carryOver(transaction);
          }
          return Optional.of(keepNotice(transaction));
        });
  }

  private void findReplaced(Map<TopicPartition, Position> logStarts) {
    logStarts.forEach(
        (partition, start) -> {
          Position read = stored.get(partition);
          if (read != null && !read.topicId().equals(start.topicId())) {
            replaced.add(partition.topic());
          }
        });
    logStarts.forEach(
        (partition, start) -> {
          if (replaced.contains(partition.topic())) {
            starts.put(partition, start);
          }
        });
    if (!replaced.isEmpty()) {
      String names = String.join(", ", replaced);
      sentences.add(
          (replaced.size() == 1 ? "The topic " + names + " was" : "The topics " + names + " were")
              + " recreated, or this is another cluster. The store has no results of the old ones"
              + (" from after about " + since + "."));
    }
  }

  /** Progress is left out: its totals are cumulative, so the older ones are not missed. */
  private void findDeleted(Map<TopicPartition, Position> logStarts, OutputLogs logs) {
    List<TopicPartition> overtaken = new ArrayList<>();
    long records = 0;
    for (Map.Entry<TopicPartition, Position> start : logStarts.entrySet()) {
      String topic = start.getKey().topic();
      Position read = stored.getOrDefault(start.getKey(), start.getValue());
      long deleted = read.wasPastTheEnd() ? 0 : start.getValue().nextOffset() - read.nextOffset();
      if (deleted > 0 && !replaced.contains(topic) && !topic.equals(topics.progress())) {
        overtaken.add(start.getKey());
        starts.put(start.getKey(), start.getValue());
        records += deleted;
      }
    }
    if (overtaken.isEmpty()) {
      return;
    }
    List<String> names = overtaken.stream().map(TopicPartition::topic).distinct().sorted().toList();
    Instant until = logs.wholeSince(overtaken).plusMillis(999).truncatedTo(ChronoUnit.SECONDS);
    // The clock has a topic of its own, so in a long backlog it is ahead of the rest.
    String period = since.isBefore(until) ? "between about " + since + " and " : "before ";
    sentences.add(
        String.format(
            Locale.ROOT,
            "Kafka deleted up to %,d records of %s before they were stored: results from %s.",
            records,
            String.join(", ", names),
            period + until));
  }

  private String keepNotice(Transaction transaction) throws SQLException {
    TopicPartition first =
        starts.keySet().stream().min(Comparator.comparing(TopicPartition::toString)).orElseThrow();
    String reason = description() + " Totals and bills lack them. This loss was accepted.";
    DeadLetterTable.write(
        transaction,
        List.of(
            new DeadLetter(
                "loss-" + transaction.nowMicros(),
                Fault.EXPIRED,
                reason,
                transaction.nowMicros(),
                first.topic(),
                first.partition(),
                requireNonNull(starts.get(first)).nextOffset(),
                null,
                null,
                new byte[0],
                0)));
    return reason;
  }

  private String description() {
    return String.join(" ", sentences);
  }

  private static Instant clockOf(Store store) {
    return requireNonNullElse(store.totals().clock(), Instant.EPOCH)
        .truncatedTo(ChronoUnit.SECONDS);
  }
}
