package dev.tachline.app.analyze;

import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cards that follow each run from its beginning, so that runs made on different days line up. */
record CourseCards(List<Run> runs) {

  List<Html> all() {
    return Stream.of(
            card(
                "Goodput",
                "The share of eligible requests that met every target.",
                CourseCards::goodput,
                value -> Figures.brief(value) + "%",
                100),
            card(
                "Output tokens a second",
                "Counted when a request finishes.",
                CourseCards::tokenRate,
                Figures::brief,
                0),
            card("TTFT, p95", "Rises when requests queue.", p95(Metric.TTFT), Figures::time, 0),
            card(
                "TPOT, p95",
                "Rises when batches grow or a node slows.",
                p95(Metric.TPOT),
                Figures::time,
                0))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Html> card(
      String title,
      String meaning,
      Course.Figure figure,
      DoubleFunction<String> label,
      double leastTop) {
    List<Chart.Line> lines =
        runs.stream()
            .map(run -> new Chart.Line(run, run.course().points(figure)))
            .filter(line -> !line.points().isEmpty())
            .toList();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    var chart =
        new Chart(
            title + " over time",
            elapsed(Chart.extent(lines, Chart.Point::x).getMax()),
            Axis.linear(Math.max(leastTop, Chart.extent(lines, Chart.Point::y).getMax()), label));
    return Optional.of(ReportPage.card(title, meaning, chart.draw(lines, null)));
  }

  private static Axis elapsed(double seconds) {
    int unit = seconds > 3 * 86_400 ? 86_400 : seconds > 3 * 3600 ? 3600 : seconds > 300 ? 60 : 1;
    String name = Map.of(86_400, " d", 3600, " h", 60, " min").getOrDefault(unit, " s");
    List<Double> ticks = Axis.linear(seconds / unit, Figures::brief).ticks();
    return new Axis(
        ticks.stream().map(tick -> tick * unit).filter(tick -> tick <= seconds).toList(),
        seconds,
        value -> value,
        value -> Figures.brief(value / unit) + name);
  }

  private static @Nullable Double goodput(Summary step, double seconds) {
    long eligible = step.count(Count.ELIGIBLE);
    return eligible == 0 ? null : 100 * (double) step.count(Count.GOOD) / (double) eligible;
  }

  private static @Nullable Double tokenRate(Summary step, double seconds) {
    return seconds == 0 ? null : (double) step.count(Count.OUTPUT_TOKENS) / seconds;
  }

  private static Course.Figure p95(Metric metric) {
    return (step, seconds) -> {
      Distribution samples = step.latency().get(metric);
      return samples == null || samples.count() == 0
          ? null
          : samples.quantilesMicros(0.95)[0] / 1000;
    };
  }
}
