package dev.tachline.sinks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.request.Identity;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.sql.JsonColumn;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The stored summaries that a query's filters select. */
final class Selection {
  private final Transaction transaction;
  private final Scope scope;
  private final boolean wantsTotal;

  /**
   * Whether a tenant or a node is given, which only that scope's rows have. With the scope as well,
   * a planner that lacks statistics may take the index that holds every tenant.
   */
  private final boolean namesItsRows;

  private final StringBuilder condition = new StringBuilder();
  private final List<Object> values = new ArrayList<>();

  /** Takes one stored summary. */
  interface Reader {
    void read(long startMicros, Identity series, byte[] packed) throws SQLException;
  }

  /** From the start of the earliest window to the end of the latest. */
  record Extent(long fromMicros, long toMicros) {}

  Selection(Transaction transaction, SummaryQuery query) {
    this.transaction = transaction;
    scope = query.scope();
    wantsTotal = query.wantsTotal();
    query.filters().forEach(this::filter);
    namesItsRows = scope != Scope.FLEET && !query.filters().getOrDefault(scope.key(), "").isEmpty();
  }

  /** Reads the range from the coarsest levels that tile it, none coarser than {@code level}. */
  void read(Level level, long fromMicros, long toMicros, Reader reader) throws SQLException {
    for (Tile tile : Tile.cover(scope, level, fromMicros, toMicros)) {
      Scope split = wantsTotal && tile.level().holds(Scope.TOTAL) ? Scope.TOTAL : scope;
      read(tile.level().table(), split, tile.fromMicros(), tile.toMicros(), reader);
    }
    read(PendingParts.TABLE, scope, fromMicros, toMicros, reader);
  }

  Optional<Extent> extent() throws SQLException {
    List<Extent> extents = new ArrayList<>();
    for (String table : List.of(Level.DAYS.table(), PendingParts.TABLE)) {
      extents.addAll(
          transaction.list(
              "SELECT min(data_from_us) AS from_us, max(data_to_us) AS to_us FROM "
                  + table
                  + where(scope)
                  + " HAVING count(*) > 0",
              values,
              row -> new Extent(row.int64("from_us"), row.int64("to_us"))));
    }
    return extents.stream()
        .reduce(
            (one, other) ->
                new Extent(
                    Math.min(one.fromMicros(), other.fromMicros()),
                    Math.max(one.toMicros(), other.toMicros())));
  }

  private String where(Scope split) {
    return (namesItsRows ? " WHERE true" : " WHERE scope = '" + split.key() + "'") + condition;
  }

  private void filter(String dimension, String wanted) {
    String value = dimension;
    if (dimension.startsWith(GroupBy.LABEL_PREFIX)) {
      value = transaction.dialect().jsonText("labels");
      values.add(dimension.substring(GroupBy.LABEL_PREFIX.length()));
    }
    condition
        .append(" AND ")
        .append(wanted.isEmpty() ? "coalesce(" + value + ", '')" : value)
        .append(" = ?");
    values.add(wanted);
  }

  private void read(String table, Scope split, long fromMicros, long toMicros, Reader reader)
      throws SQLException {
    transaction.query(
        "SELECT start_us, model, tenant, use_case, node, labels, summary FROM "
            + table
            + where(split)
            + " AND start_us >= ? AND start_us < ?",
        Stream.concat(values.stream(), Stream.of(fromMicros, toMicros)).toList(),
        row ->
            reader.read(
                row.int64("start_us"),
                new Identity(
                    row.text("model"),
                    requireNonNullElse(row.optionalText("tenant"), ""),
                    row.optionalText("node"),
                    row.optionalText("use_case"),
                    JsonColumn.TEXTS.read(row, "labels"),
                    null,
                    null),
                requireNonNull(row.bytes("summary"))));
  }
}
