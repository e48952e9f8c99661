package dev.tachline.sinks.query;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds stored dead letters, and marks those that were replayed. */
public final class DeadLetterSearch {
  private static final String FROM =
      " FROM dead_letters LEFT JOIN dead_letter_replays ON letter_id = id";

  /** A reason less what differs from one event to the next: quotations, values and numbers. */
  private static final String WORDING =
      "regexp_replace(reason, '\".*\"|''.*''|\\([^)]*\\)|[ \\[][0-9][0-9,.]*', '', 'g')";

  private final Store store;

  /** A letter, and when it was replayed; null if it was not. */
  public record Stored(DeadLetter letter, @Nullable Long replayedMicros) {}

  /** The last letter of a page. */
  public record Position(long receivedMicros, String id) {
    public Position {
      Objects.requireNonNull(id);
    }
  }

  /** Letters whose reasons differ only in their values. {@code example} is one of the reasons. */
  public record Reason(
      Fault fault,
      String example,
      long letters,
      long replayed,
      long firstMicros,
      long lastMicros) {}

  public DeadLetterSearch(Store store) {
    this.store = store;
  }

  /** With their payloads, so keep {@code limit} small. */
  public Page<Stored, Position> page(
      DeadLetterFilter filter, boolean newestFirst, @Nullable Position after, int limit) {
    Conditions where = filter.conditions();
    if (after != null) {
      where.andPast("received_us", after.receivedMicros(), "id", after.id(), newestFirst);
    }
    String order = " ORDER BY received_us" + (newestFirst ? " DESC, id DESC" : ", id");
    String sql = "SELECT *" + FROM + where.sql() + order + " LIMIT " + (limit + 1);
    return Page.of(
        store.read(transaction -> transaction.list(sql, where.values(), DeadLetterSearch::read)),
        limit,
        last -> new Position(last.letter().receivedMicros(), last.letter().id()));
  }

  /** The most common first. */
  public List<Reason> reasons(DeadLetterFilter filter) {
    Conditions where = filter.conditions();
    String sql =
        "SELECT fault, min(reason) AS example, count(*) AS letters, count(replayed_us) AS replayed,"
            + " min(received_us) AS first_us, max(received_us) AS last_us"
            + FROM
            + where.sql()
            + " GROUP BY fault, "
            + WORDING
            + " ORDER BY letters DESC, example LIMIT 1000";
    return store.read(
        transaction -> transaction.list(sql, where.values(), DeadLetterSearch::readReason));
  }

  /** Also drops the marks of letters that retention has removed. */
  public void markReplayed(List<String> ids) {
    if (ids.isEmpty()) {
      return;
    }
    store.write(
        transaction -> {
          transaction.update(
              "DELETE FROM dead_letter_replays"
                  + " WHERE NOT EXISTS (SELECT 1 FROM dead_letters WHERE id = letter_id)");
          return transaction.update(
              "INSERT INTO dead_letter_replays SELECT DISTINCT id, CAST(? AS BIGINT)"
                  + FROM
                  + " WHERE replayed_us IS NULL AND id = ANY(?)",
              transaction.nowMicros(),
              ids);
        });
  }

  private static Stored read(Row row) throws SQLException {
    return new Stored(
        new DeadLetter(
            row.text("id"),
            fault(row),
            row.text("reason"),
            row.int64("received_us"),
            row.text("topic"),
            row.int32("log_partition"),
            row.int64("log_offset"),
            row.optionalText("origin"),
            row.optionalText("request_id"),
            Objects.requireNonNullElse(row.bytes("payload"), new byte[0]),
            row.int64("payload_bytes")),
        row.optionalInt64("replayed_us"));
  }

  private static Reason readReason(Row row) throws SQLException {
    return new Reason(
        fault(row),
        row.text("example"),
        row.int64("letters"),
        row.int64("replayed"),
        row.int64("first_us"),
        row.int64("last_us"));
  }

  private static Fault fault(Row row) throws SQLException {
    return Fault.fromKey(row.text("fault")).orElseThrow();
  }
}
