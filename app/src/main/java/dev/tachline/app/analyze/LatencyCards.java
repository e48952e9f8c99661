package dev.tachline.app.analyze;

import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Metric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A card for each latency metric: every percentile as a curve, and the usual ones in a table. */
record LatencyCards(List<Run> runs, Policy policy) {
  private static final List<String> STATISTICS = List.of("mean", "p50", "p90", "p99", "max");
  private static final double[] LEVELS =
      IntStream.rangeClosed(0, 90).mapToDouble(step -> 1 - Math.pow(10, -step / 30.0)).toArray();

  private record About(Metric metric, String title, String meaning, String target) {}

  private static final List<About> METRICS =
      List.of(
          new About(
              Metric.TTFT,
              "Time to first token (TTFT)",
              "From arrival to the first chunk, queueing included.",
              "ttft"),
          new About(
              Metric.TPOT,
              "Time per output token (TPOT)",
              "Each request's mean time per token after the first.",
              "tpot"),
          new About(
              Metric.ITL,
              "Inter-token latency (ITL)",
              "Every gap between two chunks of an answer.",
              ""),
          new About(
              Metric.MAX_GAP,
              "Longest gap",
              "Each request's worst stall, which the target itl limits.",
              "itl"),
          new About(Metric.E2E, "End to end", "From arrival to finish.", "e2e"),
          new About(
              Metric.FAILED_E2E,
              "End to end, failed or cancelled",
              "The requests that the other charts leave out.",
              ""));

  List<Html> all() {
    List<Html> cards = new ArrayList<>();
    for (About about : METRICS) {
      List<Chart.Line> lines = new ArrayList<>();
      for (Run run : runs) {
        Distribution samples = run.whole().latency().get(about.metric());
        if (samples != null && samples.count() > 0) {
          lines.add(new Chart.Line(run, curve(samples)));
        }
      }
      if (!lines.isEmpty()) {
        cards.add(
            ReportPage.card(about.title(), about.meaning(), chart(about, lines), table(about)));
      }
    }
    return cards;
  }

  private static List<Chart.Point> curve(Distribution samples) {
    double[] micros = samples.quantilesMicros(LEVELS);
    return IntStream.range(0, LEVELS.length)
        .mapToObj(i -> new Chart.Point(LEVELS[i], micros[i] / 1000))
        .toList();
  }

  private Html chart(About about, List<Chart.Line> lines) {
    double most = Chart.extent(lines, Chart.Point::y).getMax();
    // By the medians, as a single sample near zero would otherwise set the scale.
    double least =
        lines.stream()
            .mapToDouble(line -> line.run().figures().at(pointer(about, "p50")).doubleValue())
            .min()
            .orElse(0);
    Double target = targetMillis(about.target());
    boolean shown = target != null && target <= 4 * most;
    double top = target != null && shown ? Math.max(most, target) : most;
    double bottom = target != null && shown ? Math.min(least, target) : least;
    Axis up = Axis.fitting(bottom / 2, top, Figures::time);
    return new Chart(about.title() + " by percentile", Axis.percentiles(), up)
        .draw(lines, shown ? target : null);
  }

  /** Only where one SLO judges every request. */
  private @Nullable Double targetMillis(String name) {
    Slo slo = policy.slos().isEmpty() ? Slo.DEFAULT : policy.slos().get(0);
    Duration target = slo.match().equals(Match.ALL) ? slo.targets().get(name) : null;
    return target == null ? null : (double) Micros.of(target) / 1000;
  }

  private Html table(About about) {
    List<List<Html>> rows = new ArrayList<>();
    for (Run run : runs) {
      List<Html> row = new ArrayList<>(List.of(run.label()));
      for (String statistic : STATISTICS) {
        row.add(
            Cells.compared(run, runs.get(0), pointer(about, statistic), Figures::decimal, false));
      }
      rows.add(row);
    }
    return Cells.table(1, Stream.concat(Stream.of("ms"), STATISTICS.stream()).toList(), rows);
  }

  private static String pointer(About about, String statistic) {
    return "/latency_ms/" + about.metric().key() + "/" + statistic;
  }
}
