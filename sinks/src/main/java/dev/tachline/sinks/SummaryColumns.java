package dev.tachline.sinks;

import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A summary as columns: one for each counter and each metric's sketch, after the rest. */
final class SummaryColumns {
  private static final List<Count> COUNTS = List.of(Count.values());
  private static final List<Metric> METRICS = List.of(Metric.values());

  /** The columns in the order written. They must come first in a query that is read here. */
  static final List<String> NAMES =
      Stream.of(
              Stream.of("first_us", "last_us", "missed", "costs", "stage_sketches"),
              COUNTS.stream().map(Count::key),
              METRICS.stream().map(metric -> metric.key() + "_sketch"))
          .flatMap(Function.identity())
          .toList();

  private SummaryColumns() {}

  static void write(RowWriter row, Summary summary) throws SQLException {
    Map<String, String> costs = new HashMap<>();
    summary.costs().forEach((currency, amount) -> costs.put(currency, amount.toPlainString()));
    Map<String, byte[]> stages = new HashMap<>();
    summary.stages().forEach((name, samples) -> stages.put(name, samples.encode()));
    row.int64(summary.firstMicros()).int64(summary.lastMicros());
    row.text(JsonColumn.NUMBERS.write(summary.missed()));
    row.text(JsonColumn.TEXTS.write(costs)).text(JsonColumn.BYTES.write(stages));
    for (Count counter : COUNTS) {
      row.int64(summary.count(counter));
    }
    for (Metric metric : METRICS) {
      Distribution samples = summary.latency().get(metric);
      row.bytes(samples == null ? null : samples.encode());
    }
  }

  /** Leaves out {@link Count#OPEN}, which means nothing once windows are merged. */
  static Summary read(ResultSet row) throws SQLException {
    Summary summary = new Summary();
    Long firstMicros = Sql.optionalLong(row, "first_us");
    if (firstMicros != null) {
      summary.cover(firstMicros, row.getLong("last_us"));
    }
    JsonColumn.NUMBERS.read(row, "missed").forEach(summary::addMissed);
    JsonColumn.TEXTS
        .read(row, "costs")
        .forEach((currency, amount) -> summary.addCost(currency, new BigDecimal(amount)));
    for (Map.Entry<String, byte[]> stage :
        JsonColumn.BYTES.read(row, "stage_sketches").entrySet()) {
      summary.mergeStage(stage.getKey(), decode(stage.getValue()));
    }
    int column = NAMES.size() - METRICS.size() - COUNTS.size();
    for (Count counter : COUNTS) {
      long amount = row.getLong(++column);
      summary.addCount(counter, counter == Count.OPEN ? 0 : amount);
    }
    for (Metric metric : METRICS) {
      byte[] sketch = row.getBytes(++column);
      if (sketch != null) {
        summary.mergeLatency(metric, decode(sketch));
      }
    }
    return summary;
  }

  private static Distribution decode(byte[] sketch) throws SQLException {
    try {
      return Distribution.decode(sketch);
    } catch (IllegalArgumentException e) {
      throw new SQLException("a stored sketch cannot be read. " + e.getMessage(), e);
    }
  }
}
