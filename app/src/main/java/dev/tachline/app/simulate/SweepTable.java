package dev.tachline.app.simulate;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Statistics;
import dev.tachline.core.summary.Summary;
import dev.tachline.gateway.simulate.LoadSweep;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints a load sweep, a row as soon as it is run. */
final class SweepTable {
  private static final String ROW = "%10s %9s %12s %13s %13s %13s %12s %8s%n";

  private SweepTable() {}

  static void print(Scenario scenario, List<Double> rates, PrintWriter out) {
    out.printf(
        ROW,
        "requests/s",
        "requests",
        "mean e2e ms",
        "mean TTFT ms",
        "p50 TTFT ms",
        "p99 TTFT ms",
        "p99 ITL ms",
        "goodput");
    List<Statistics> e2es = new ArrayList<>();
    List<Statistics> ttfts = new ArrayList<>();
    for (double rate : rates) {
      Summary summary = LoadSweep.at(scenario, rate);
      Statistics e2e = statistics(summary, Metric.E2E, rate);
      Statistics ttft = statistics(summary, Metric.TTFT, rate);
      Distribution gaps = summary.latency().get(Metric.ITL);
      e2es.add(e2e);
      ttfts.add(ttft);
      out.printf(
          ROW,
          rate,
          whole((double) summary.requests()),
          whole(e2e.mean()),
          whole(ttft.mean()),
          whole(ttft.p50()),
          whole(ttft.p99()),
          gaps == null ? "-" : whole(Statistics.of(gaps).p99()),
          String.format(
              Locale.ROOT,
              "%.1f%%",
              100.0 * (double) summary.count(Count.GOOD) / (double) summary.count(Count.ELIGIBLE)));
      out.flush();
    }
    int last = rates.size() - 1;
    if (last > 0) {
      out.printf(
          Locale.ROOT,
          "%nFrom %s to %s requests/s, mean end-to-end latency grew %.1f times, and p99 TTFT %.1f times. This is simulated.%n",
          rates.get(0),
          rates.get(last),
          e2es.get(last).mean() / e2es.get(0).mean(),
          ttfts.get(last).p99() / ttfts.get(0).p99());
    }
  }

  private static Statistics statistics(Summary summary, Metric metric, double rate) {
    Distribution samples = summary.latency().get(metric);
    if (samples == null) {
      throw new CommandFailure(
          CommandFailure.FAILED,
          "No request succeeded at " + rate + " a second. Give a longer --duration.");
    }
    return Statistics.of(samples);
  }

  private static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
