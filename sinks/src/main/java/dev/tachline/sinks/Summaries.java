package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Report;
import dev.tachline.core.summary.Summary;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Answers a summary query. It holds one summary for each group, however many rows there are. */
final class Summaries {
  private static final int MAX_GROUPS = 20_000;

  private Summaries() {}

  static CoveredReport of(Transaction transaction, SummaryQuery query) throws SQLException {
    long fromMicros = Edges.next(transaction, query.fromMicros());
    long toMicros = Edges.next(transaction, query.toMicros());
    Report report = new Report(query.groupBy());
    new Selection(transaction, query)
        .read(
            Level.DAYS,
            fromMicros,
            toMicros,
            (startMicros, series, packed) -> {
              Summary group = report.summaryOf(series);
              if (report.size() > MAX_GROUPS) {
                throw new IllegalArgumentException(
                    "The summary has over 20,000 groups. Group by less, or filter by model or tenant.");
              }
              PackedSummary.mergeInto(group, packed);
              // Open requests mean nothing once windows are merged.
              group.addCount(Count.OPEN, -group.count(Count.OPEN));
            });
    return new CoveredReport(
        report, new Range(covered(query.from(), fromMicros), covered(query.to(), toMicros)));
  }

  private static @Nullable Instant covered(@Nullable Instant asked, long edgeMicros) {
    return Math.abs(edgeMicros) == Edges.END_MICROS ? asked : Micros.toInstant(edgeMicros);
  }
}
