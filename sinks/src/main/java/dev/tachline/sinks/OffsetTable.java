package dev.tachline.sinks;

import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** How far each topic partition has been stored. */
final class OffsetTable {
  private OffsetTable() {}

  /**
   * A place in one partition's log.
   *
   * @param topicId tells the topic from a later one of the same name
   * @param nextOffset negated once it has been found to be past the end of the log
   */
  record Position(String topicId, long nextOffset) {
    boolean wasPastTheEnd() {
      return nextOffset < 0;
    }
  }

  /** A move that is valid only if the partition is still at {@code from}. */
  record Advance(TopicPartition partition, Position from, long nextOffset) {}

  static Map<TopicPartition, Position> read(Transaction transaction) throws SQLException {
    Map<TopicPartition, Position> positions = new HashMap<>();
    transaction.query(
        "SELECT topic, log_partition, topic_id, next_offset FROM consumer_offsets",
        List.of(),
        row ->
            positions.put(
                new TopicPartition(row.text("topic"), row.int32("log_partition")),
                new Position(row.text("topic_id"), row.int64("next_offset"))));
    return positions;
  }

  static void addMissing(Transaction transaction, Map<TopicPartition, Position> starts)
      throws SQLException {
    for (Map.Entry<TopicPartition, Position> start : starts.entrySet()) {
      transaction.update(
          "INSERT INTO consumer_offsets VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
          start.getKey().topic(),
          start.getKey().partition(),
          start.getValue().topicId(),
          start.getValue().nextOffset());
    }
  }

  /** Marks nothing, and is false, if the stored position is in another topic of that name. */
  static boolean markPastTheEnd(Transaction transaction, TopicPartition partition, String topicId)
      throws SQLException {
    int marked =
        transaction.update(
            "UPDATE consumer_offsets SET next_offset = -abs(next_offset) WHERE topic = ? AND log_partition = ? AND topic_id = ?",
            partition.topic(),
            partition.partition(),
            topicId);
    return marked > 0;
  }

  /** Forgets the replaced topics, which may have had more partitions, and moves to the starts. */
  static void restart(
      Transaction transaction, Set<String> replaced, Map<TopicPartition, Position> starts)
      throws SQLException {
    for (String topic : replaced) {
      transaction.update("DELETE FROM consumer_offsets WHERE topic = ?", topic);
    }
    for (TopicPartition partition : starts.keySet()) {
      transaction.update(
          "DELETE FROM consumer_offsets WHERE topic = ? AND log_partition = ?",
          partition.topic(),
          partition.partition());
    }
    addMissing(transaction, starts);
  }

  /** Moves none of the partitions, and is false, if another sink has moved any of them. */
  static boolean advance(Transaction transaction, List<Advance> advances) throws SQLException {
    // Writes take turns, so nothing can move between this check and the updates.
    Map<TopicPartition, Position> stored = read(transaction);
    if (!advances.stream().allMatch(each -> each.from().equals(stored.get(each.partition())))) {
      return false;
    }
    for (Advance advance : advances) {
      transaction.update(
          "UPDATE consumer_offsets SET next_offset = ? WHERE topic = ? AND log_partition = ?",
          advance.nextOffset(),
          advance.partition().topic(),
          advance.partition().partition());
    }
    return true;
  }
}
