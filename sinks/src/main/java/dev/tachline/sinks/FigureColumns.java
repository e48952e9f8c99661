package dev.tachline.sinks;

import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Statistics;
import dev.tachline.core.summary.Summary;
import dev.tachline.sinks.sql.RowWriter;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A summary's figures as plain columns, for the SQL views. Tachline itself never reads them. */
final class FigureColumns {
  private static final List<Count> COUNTS =
      List.of(
          Count.OK,
          Count.ERROR,
          Count.CANCELLED,
          Count.THROTTLED,
          Count.INVALID,
          Count.LOST,
          Count.ARRIVALS,
          Count.INPUT_TOKENS,
          Count.CACHED_INPUT_TOKENS,
          Count.CACHE_WRITE_TOKENS,
          Count.OUTPUT_TOKENS,
          Count.REASONING_TOKENS,
          Count.ELIGIBLE,
          Count.GOOD,
          Count.UNPRICED_REQUESTS);
  private static final List<Metric> METRICS =
      List.of(Metric.TTFT, Metric.TPOT, Metric.ITL, Metric.E2E);
  private static final List<ToDoubleFunction<Statistics>> FIGURES =
      List.of(
          Statistics::mean,
          Statistics::p50,
          Statistics::p90,
          Statistics::p95,
          Statistics::p99,
          Statistics::max);

  private FigureColumns() {}

  static void write(RowWriter row, Summary summary) throws SQLException {
    row.int64(summary.requests());
    for (Count counter : COUNTS) {
      row.int64(summary.count(counter));
    }
    writeCost(row, summary.costs());
    for (Metric metric : METRICS) {
      Distribution samples = summary.latency().get(metric);
      Statistics statistics =
          samples == null || samples.count() == 0 ? null : Statistics.of(samples);
      row.int64(statistics == null ? 0 : statistics.count());
      for (ToDoubleFunction<Statistics> figure : FIGURES) {
        row.float64(statistics == null ? null : figure.applyAsDouble(statistics));
      }
    }
  }

  /** Amounts in two currencies have no sum. */
  private static void writeCost(RowWriter row, Map<String, BigDecimal> costs) throws SQLException {
    if (costs.size() == 1) {
      Map.Entry<String, BigDecimal> only = costs.entrySet().iterator().next();
      row.text(only.getKey()).money(only.getValue());
    } else {
      row.text(null).money(costs.isEmpty() ? BigDecimal.ZERO : null);
    }
  }
}
