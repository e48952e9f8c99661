package dev.tachline.sinks;

import static java.util.Objects.requireNonNullElse;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.tachline.core.window.WindowKey;
import dev.tachline.sinks.sql.JsonColumn;
import dev.tachline.sinks.sql.Row;
import dev.tachline.sinks.sql.RowWriter;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One series in one stretch of time. Each level has one row for it.
 *
 * @param labels as JSON
 */
record Bucket(
    long startMicros,
    long endMicros,
    Scope scope,
    String model,
    @Nullable String tenant,
    @Nullable String useCase,
    @Nullable String node,
    String labels,
    String slo) {
  /** Rows that one query reads are stored side by side. */
  static final Comparator<Bucket> STORED_ORDER =
      Comparator.comparing(Bucket::scope)
          .thenComparing(bucket -> requireNonNullElse(bucket.tenant(), ""))
          .thenComparingLong(Bucket::startMicros);

  private static final int SERIES_BITS = 25;

  static Bucket of(WindowKey key) throws SQLException {
    return new Bucket(
        key.startMicros(),
        key.endMicros(),
        Scope.valueOf(key.scope().name()),
        key.model(),
        key.tenant(),
        key.useCase(),
        key.node(),
        JsonColumn.TEXTS.write(key.labels()),
        key.slo());
  }

  static Bucket read(Row row) throws SQLException {
    return new Bucket(
        row.int64("start_us"),
        row.int64("end_us"),
        Scope.valueOf(row.text("scope").toUpperCase(Locale.ROOT)),
        row.text("model"),
        row.optionalText("tenant"),
        row.optionalText("use_case"),
        row.optionalText("node"),
        row.text("labels"),
        row.text("slo"));
  }

  /** The lowest {@link #key} of the buckets that start at this time. */
  static long firstKeyAt(long timeMicros) {
    return Math.floorDiv(timeMicros, 1_000_000) << SERIES_BITS;
  }

  void write(RowWriter row) throws SQLException {
    row.int64(startMicros).int64(endMicros).text(scope.key()).text(model).text(tenant);
    row.text(useCase).text(node).text(labels).text(slo);
  }

  /** The bucket of that level that holds this window. */
  Bucket at(Level level) {
    if (level == Level.WINDOWS) {
      return this;
    }
    long start = Level.floor(startMicros, level.micros);
    return new Bucket(
        start, start + level.micros, scope, model, tenant, useCase, node, labels, slo);
  }

  Bucket inFleet() {
    return new Bucket(startMicros, endMicros, Scope.FLEET, model, null, useCase, null, labels, slo);
  }

  Bucket inTotal() {
    return new Bucket(startMicros, endMicros, Scope.TOTAL, "", null, null, null, "{}", "");
  }

  /**
   * Finds the row. It rises with time, and a few series may share one. It is stored, so it must
   * never change.
   */
  long key() {
    return firstKeyAt(startMicros) | seriesHash();
  }

  private long seriesHash() {
    String series = String.join("\n", scope.key(), model, tenant, useCase, node, labels, slo);
    return Hashing.xxh3_64().hashCharsToLong(series) >>> (Long.SIZE - SERIES_BITS);
  }
}
