package dev.tachline.app.export;

import static dev.tachline.app.export.Column.Type.FRACTION;
import static dev.tachline.app.export.Column.Type.MONEY;
import static dev.tachline.app.export.Column.Type.TEXT;
import static dev.tachline.app.export.Column.Type.TIME;
import static dev.tachline.app.export.Column.Type.WHOLE;

import dev.tachline.core.event.Status;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Statistics;
import dev.tachline.core.summary.Summary;
import dev.tachline.sinks.Series;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row for each group and step of time, oldest first. */
final class SeriesSheet {
  private static final List<Count> COUNTS =
      List.of(
          Count.INPUT_TOKENS,
          Count.CACHED_INPUT_TOKENS,
          Count.CACHE_WRITE_TOKENS,
          Count.OUTPUT_TOKENS,
          Count.REASONING_TOKENS,
          Count.INCOMPLETE,
          Count.CLOCK_SKEW,
          Count.ESTIMATED,
          Count.ELIGIBLE,
          Count.GOOD,
          Count.UNMEASURED,
          Count.UNPRICED_REQUESTS,
          Count.ARRIVALS);

  private final List<Column<Row>> columns = new ArrayList<>();

  /** {@code from} and {@code to} are what the row really covers. */
  record Row(
      Instant from,
      Instant to,
      Map<String, String> key,
      Summary summary,
      double meanOpen,
      Map<Metric, Statistics> latency) {

    /** The amounts that are not 0. There are two only in a step where the currency changed. */
    List<Map.Entry<String, BigDecimal>> costs() {
      return summary.costs().entrySet().stream()
          .filter(cost -> cost.getValue().signum() != 0)
          .toList();
    }
  }

  private SeriesSheet(List<String> dimensions, String currency) {
    add("start", TIME, Row::from);
    add("end", TIME, Row::to);
    dimensions.forEach(name -> add(name, TEXT, row -> row.key().get(name)));
    add("requests", WHOLE, row -> row.summary().requests());
    for (Status status : Status.values()) {
      add(status.key(), WHOLE, row -> row.summary().count(Count.of(status)));
    }
    COUNTS.forEach(count -> add(count.key(), WHOLE, row -> row.summary().count(count)));
    add("open_requests", FRACTION, Row::meanOpen);
    add("currency", TEXT, row -> row.costs().isEmpty() ? currency : row.costs().get(0).getKey());
    add(
        "cost",
        MONEY,
        row ->
            row.costs().isEmpty()
                ? BigDecimal.ZERO
                : row.costs().get(0).getValue().stripTrailingZeros());
    add("other_costs", TEXT, SeriesSheet::otherCosts);
    for (Metric metric : Metric.values()) {
      addFigure(metric, "count", WHOLE, Statistics::count);
      addFigure(metric, "mean_ms", FRACTION, Statistics::mean);
      addFigure(metric, "min_ms", FRACTION, Statistics::min);
      addFigure(metric, "max_ms", FRACTION, Statistics::max);
      addFigure(metric, "p50_ms", FRACTION, Statistics::p50);
      addFigure(metric, "p90_ms", FRACTION, Statistics::p90);
      addFigure(metric, "p95_ms", FRACTION, Statistics::p95);
      addFigure(metric, "p99_ms", FRACTION, Statistics::p99);
      addFigure(metric, "p999_ms", FRACTION, Statistics::p999);
    }
  }

  static Sheet<Row> of(SeriesSlices slices, String currency) {
    return new Sheet<>(
        new SeriesSheet(slices.selection().groupBy().dimensions(), currency).columns,
        reader -> slices.forEach(slice -> read(slice, reader)));
  }

  private static void read(Series slice, Consumer<Row> reader) {
    slice.lines().stream()
        .flatMap(line -> line.points().stream().map(point -> rowOf(slice, line, point)))
        .sorted(Comparator.comparing(Row::from))
        .forEachOrdered(reader);
  }

  private static Row rowOf(Series slice, Series.Line line, Series.Point point) {
    Instant first = Objects.requireNonNull(slice.covered().from());
    Instant last = Objects.requireNonNull(slice.covered().to());
    Instant end = point.start().plus(slice.step());
    Map<Metric, Statistics> latency = new EnumMap<>(Metric.class);
    point
        .summary()
        .latency()
        .forEach((metric, samples) -> latency.put(metric, Statistics.of(samples)));
    return new Row(
        point.start().isBefore(first) ? first : point.start(),
        end.isAfter(last) ? last : end,
        line.key(),
        point.summary(),
        point.meanOpen(),
        latency);
  }

  private static @Nullable String otherCosts(Row row) {
    return row.costs().size() < 2
        ? null
        : row.costs().stream()
            .skip(1)
            .map(cost -> cost.getKey() + " " + cost.getValue().toPlainString())
            .collect(Collectors.joining(", "));
  }

  private void addFigure(
      Metric metric, String name, Column.Type type, Function<Statistics, Object> figure) {
    add(
        metric.key() + "_" + name,
        type,
        row -> {
          Statistics figures = row.latency().get(metric);
          return figures == null ? null : figure.apply(figures);
        });
  }

  private void add(String name, Column.Type type, Function<Row, @Nullable Object> value) {
    columns.add(new Column<>(name, type, value));
  }
}
