package dev.tachline.app.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Metric;
import dev.tachline.sinks.Series;
import dev.tachline.sinks.SeriesQuery;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.SummaryQuery;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** {@code GET /api/v1/series}: a summary for each step of time. */
final class SeriesRoute {
  private static final List<String> METRICS =
      Arrays.stream(Metric.values()).map(Metric::key).toList();

  /** Two bands to each doubling, from a millisecond to 17 minutes. */
  private static final long[] EDGES_MICROS =
      IntStream.rangeClosed(0, 40)
          .mapToLong(half -> Math.round(1000 * Math.pow(2, half / 2.0)))
          .toArray();

  private SeriesRoute() {}

  static Endpoint of(Store store, Policy policy) {
    return Endpoint.get("/api/v1/series", Access.TENANTS, "Latency, goodput and cost over time.")
        .takes(SummaryParameters.WITH_STEP)
        .takes("histogram")
        .answer(call -> answer(call, store, policy));
  }

  private static Reply answer(Call call, Store store, Policy policy) {
    SummaryQuery selection = SummaryParameters.parse(call, new GroupBy(List.of()), policy.labels());
    List<String> histograms = call.choices("histogram", METRICS);
    Series series = store.series(new SeriesQuery(selection, SummaryParameters.step(call)));
    ObjectNode json = Reply.object();
    SummaryRoute.putRange(json, series.covered());
    json.put("step_seconds", series.step().toSeconds());
    if (!histograms.isEmpty()) {
      ArrayNode edges = json.putArray("histogram_edges_ms");
      Arrays.stream(EDGES_MICROS).forEach(micros -> edges.add((double) micros / 1e3));
    }
    ArrayNode lines = json.putArray("series");
    for (Series.Line line : series.lines()) {
      ObjectNode node = lines.addObject();
      line.key().forEach(node.putObject("key")::put);
      ArrayNode points = node.putArray("points");
      for (Series.Point point : line.points()) {
        ObjectNode figures = Reply.object().put("time", point.start().toString());
        ReportJson.putFigures(
            figures, point.summary(), secondsOf(point, series), policy.prices().currency());
        figures.put("arrivals", point.summary().count(Count.ARRIVALS));
        figures.put("open_requests", point.meanOpen());
        putHistograms(figures, point, histograms);
        // As text a point takes a tenth of the heap that its tree does.
        points.addRawValue(new RawValue(figures.toString()));
      }
    }
    return Reply.json(json);
  }

  /** The range may cut the first and the last step short, and their rates must not dip for it. */
  private static double secondsOf(Series.Point point, Series series) {
    long start = point.start().getEpochSecond();
    long from = requireNonNull(series.covered().from()).getEpochSecond();
    long to = requireNonNull(series.covered().to()).getEpochSecond();
    return (double) (Math.min(to, start + series.step().toSeconds()) - Math.max(from, start));
  }

  private static void putHistograms(ObjectNode figures, Series.Point point, List<String> wanted) {
    for (Metric metric : Metric.values()) {
      if (wanted.contains(metric.key())) {
        Distribution samples = point.summary().latency().getOrDefault(metric, new Distribution());
        ArrayNode bands = figures.withObjectProperty("histograms").putArray(metric.key());
        Arrays.stream(samples.samplesByBand(EDGES_MICROS)).forEach(bands::add);
      }
    }
  }
}
