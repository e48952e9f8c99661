package dev.tachline.sinks;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** How far each topic partition has been stored. */
final class OffsetTable {
  private OffsetTable() {}

  /**
   * A place in one partition's log.
   *
   * @param topicId tells the topic from a later one of the same name
   */
  record Position(String topicId, long nextOffset) {}

  /** A move that is valid only if the partition is still at {@code from}. */
  record Advance(TopicPartition partition, Position from, long nextOffset) {}

  static Map<TopicPartition, Position> read(Connection connection) throws SQLException {
    Map<TopicPartition, Position> positions = new HashMap<>();
    Sql.query(
        connection,
        "SELECT topic, log_partition, topic_id, next_offset FROM consumer_offsets",
        List.of(),
        row ->
            positions.put(
                new TopicPartition(row.getString(1), row.getInt(2)),
                new Position(row.getString(3), row.getLong(4))));
    return positions;
  }

  static void addMissing(Connection connection, Map<TopicPartition, Position> starts)
      throws SQLException {
    for (Map.Entry<TopicPartition, Position> start : starts.entrySet()) {
      Sql.update(
          connection,
          "INSERT INTO consumer_offsets VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
          start.getKey().topic(),
          start.getKey().partition(),
          start.getValue().topicId(),
          start.getValue().nextOffset());
    }
  }

  /** False if another sink has moved any of the partitions. The caller must then roll back. */
  static boolean advance(Connection connection, List<Advance> advances) throws SQLException {
    String sql =
        """
        UPDATE consumer_offsets SET next_offset = ?
        WHERE topic = ? AND log_partition = ? AND topic_id = ? AND next_offset = ?
        """;
    for (Advance advance : advances) {
      TopicPartition partition = advance.partition();
      Position from = advance.from();
      if (Sql.update(
              connection,
              sql,
              advance.nextOffset(),
              partition.topic(),
              partition.partition(),
              from.topicId(),
              from.nextOffset())
          != 1) {
        return false;
      }
    }
    return true;
  }
}
