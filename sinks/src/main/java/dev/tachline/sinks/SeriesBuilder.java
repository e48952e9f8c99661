package dev.tachline.sinks;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Summary;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Answers a series query, within a bound on memory. */
final class SeriesBuilder {
  private static final long MAX_WEIGHT_BYTES = 192 << 20;

  private final GroupBy groupBy;
  private final long stepMicros;
  private final long fromMicros;
  private final long toMicros;
  private final Map<List<String>, Map<Long, Summary>> lines = new HashMap<>();
  private long weightBytes;

  private SeriesBuilder(GroupBy groupBy, long stepMicros, long fromMicros, long toMicros) {
    this.groupBy = groupBy;
    this.stepMicros = stepMicros;
    this.fromMicros = fromMicros;
    this.toMicros = toMicros;
  }

  static Series build(Transaction transaction, SeriesQuery query) throws SQLException {
    SummaryQuery asked = query.selection();
    Selection selection = new Selection(transaction, asked);
    long from = Edges.next(transaction, asked.fromMicros());
    long to = Edges.next(transaction, asked.toMicros());
    if (asked.from() == null || asked.to() == null) {
      Optional<Selection.Extent> extent = selection.extent();
      if (extent.isEmpty()) {
        return new Series(
            new Range(asked.from(), asked.to()),
            requireNonNullElse(query.step(), Policy.DEFAULT.window()),
            List.of());
      }
      from = asked.from() == null ? Math.min(to, extent.get().fromMicros()) : from;
      to = asked.to() == null ? Math.max(from, extent.get().toMicros()) : to;
    }
    long step = Steps.chooseMicros(transaction, query.step(), from, to);
    SeriesBuilder builder =
        new SeriesBuilder(
            asked.groupBy(),
            step,
            asked.from() == null ? Level.floor(from, step) : from,
            asked.to() == null ? Level.ceiling(to, step) : to);
    selection.read(
        Steps.levelFor(asked.scope(), step), builder.fromMicros, builder.toMicros, builder::add);
    return builder.series();
  }

  private void add(long startMicros, Identity series, byte[] packed) throws SQLException {
    Map<Long, Summary> points =
        lines.computeIfAbsent(groupBy.keyOf(series), key -> new TreeMap<>());
    long start = Level.floor(startMicros, stepMicros);
    Summary point = points.get(start);
    if (point == null) {
      point = new Summary();
      points.put(start, point);
    } else {
      weightBytes -= point.weightBytes();
    }
    PackedSummary.mergeInto(point, packed);
    weightBytes += point.weightBytes();
    if (weightBytes > MAX_WEIGHT_BYTES) {
      throw new IllegalArgumentException(
          "The series has too many points to hold in memory. Ask for a longer step, a shorter range or fewer groups.");
    }
  }

  private Series series() {
    return new Series(
        new Range(Micros.toInstant(fromMicros), Micros.toInstant(toMicros)),
        Duration.ofSeconds(stepMicros / 1_000_000),
        lines.entrySet().stream()
            .sorted(Map.Entry.comparingByKey(GroupBy::compareKeys))
            .map(
                line ->
                    new Series.Line(
                        groupBy.named(line.getKey()),
                        line.getValue().entrySet().stream()
                            .map(each -> point(each.getKey(), each.getValue()))
                            .toList()))
            .toList());
  }

  private Series.Point point(long startMicros, Summary summary) {
    long openSeconds = summary.count(Count.OPEN);
    summary.addCount(Count.OPEN, -openSeconds);
    long coveredMicros =
        Math.min(toMicros, startMicros + stepMicros) - Math.max(fromMicros, startMicros);
    return new Series.Point(
        Micros.toInstant(startMicros),
        summary,
        1e6 * (double) openSeconds / (double) coveredMicros);
  }
}
