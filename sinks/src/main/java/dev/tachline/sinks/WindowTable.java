package dev.tachline.sinks;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.request.Identity;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowKey.Scope;
import dev.tachline.core.window.WindowPart;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Window parts as they were published. They are merged only when read. */
final class WindowTable {
  private static final String SELECT =
      "SELECT "
          + String.join(", ", SummaryColumns.NAMES)
          + ", model, tenant, use_case, node, labels FROM window_parts"
          + " WHERE scope = ? AND start_us >= ? AND start_us < ?";

  private WindowTable() {}

  static void write(Transaction transaction, List<WindowPart> parts) throws SQLException {
    transaction.append(
        "window_parts",
        parts,
        (row, part) -> {
          WindowKey key = part.key();
          row.text(part.id()).int64(transaction.storedMicros()).bool(part.late());
          row.int64(key.startMicros()).int64(key.endMicros()).text(nameOf(key.scope()));
          row.text(key.slo()).text(key.model()).text(key.tenant()).text(key.useCase());
          row.text(key.node()).text(JsonColumn.TEXTS.write(key.labels()));
          SummaryColumns.write(row, part.summary());
        });
  }

  /** Holds one summary for each group in memory, however many parts there are. */
  static Report summarize(Connection connection, SummaryQuery query) throws SQLException {
    StringBuilder sql = new StringBuilder(SELECT);
    List<Object> values =
        new ArrayList<>(List.of(nameOf(query.scope()), query.fromMicros(), query.toMicros()));
    for (String column : GroupBy.FIXED_DIMENSIONS) {
      String value = query.filters().get(column);
      if (value != null) {
        sql.append(" AND coalesce(").append(column).append(", '') = ?");
        values.add(value);
      }
    }
    GroupBy filteredLabels =
        new GroupBy(
            query.filters().keySet().stream()
                .filter(name -> name.startsWith(GroupBy.LABEL_PREFIX))
                .toList());
    List<String> wanted = filteredLabels.dimensions().stream().map(query.filters()::get).toList();
    Report report = new Report(query.groupBy());
    Sql.query(
        connection,
        sql.toString(),
        values,
        row -> {
          Identity series = series(row);
          if (filteredLabels.keyOf(series).equals(wanted)) {
            report.merge(series, SummaryColumns.read(row));
          }
        });
    return report;
  }

  private static Identity series(ResultSet row) throws SQLException {
    return new Identity(
        row.getString("model"),
        requireNonNullElse(row.getString("tenant"), ""),
        row.getString("node"),
        row.getString("use_case"),
        JsonColumn.TEXTS.read(row, "labels"),
        null,
        null);
  }

  private static String nameOf(Scope scope) {
    return scope.name().toLowerCase(Locale.ROOT);
  }
}
