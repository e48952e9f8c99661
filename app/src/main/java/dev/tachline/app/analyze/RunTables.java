package dev.tachline.app.analyze;

import static dev.tachline.app.analyze.Figures.count;
import static dev.tachline.app.analyze.Figures.decimal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.policy.Policy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The report's tables that have a row for each run, or for each of its groups or stages. */
record RunTables(List<Run> runs, Policy policy) {
  private static final int MAX_GROUPS = 100;
  private static final List<String> BANDS =
      List.of("under_200ms", "200_to_500ms", "500_to_1000ms", "over_1s");

  Html overview() {
    boolean priced = !policy.prices().rules().isEmpty();
    List<String> heading =
        new ArrayList<>(
            List.of(
                "Run",
                "Goodput",
                "Requests",
                "Good/s",
                "Output tokens/s",
                "TTFT p99, ms",
                "TPOT p99, ms"));
    if (priced) {
      heading.add("Cost, " + policy.prices().currency());
    }
    List<List<Html>> rows = new ArrayList<>();
    for (Run run : runs) {
      List<Html> row = new ArrayList<>();
      row.add(run.label());
      row.add(Cells.share(run.figures().at("/goodput/ratio")));
      row.add(Html.text(count(run.figures().at("/requests/total"))));
      row.add(compared(run, "/throughput/good_requests_per_s", true));
      row.add(compared(run, "/throughput/output_tokens_per_s", true));
      row.add(compared(run, "/latency_ms/ttft/p99", false));
      row.add(compared(run, "/latency_ms/tpot/p99", false));
      if (priced) {
        long unpriced = run.figures().at("/cost/unpriced_requests").longValue();
        Html cost = Html.of("span", "", run.figures().at("/cost/amount").asText());
        row.add(
            unpriced == 0
                ? cost
                : cost.add(Html.of("small", "worse", count(unpriced) + " unpriced")));
      }
      rows.add(row);
    }
    return Cells.table(1, heading, rows);
  }

  Html outcomes() {
    return eachRun(
        5,
        List.of("Run", "Good, of eligible", "Missed targets", "Statuses", "Flags"),
        figures ->
            List.of(
                Html.text(
                    count(figures.at("/goodput/good"))
                        + " of "
                        + count(figures.at("/goodput/eligible"))),
                words(ReportText.missed(figures.at("/goodput/missed"))),
                words(ReportText.nonZero(figures.path("requests"))),
                words(ReportText.nonZero(figures.path("flags")))));
  }

  Html bands() {
    return eachRun(
        2,
        List.of("Run", "", "Under 200 ms", "To 500 ms", "To 1 s", "Over 1 s"),
        figures -> {
          Html bar = Html.of("span", "bar wide unknown");
          List<Html> cells = new ArrayList<>(List.of(bar));
          for (int band = 0; band < BANDS.size(); band++) {
            JsonNode share = figures.path("ttft_share").path(BANDS.get(band));
            bar.add(Cells.part("b" + band, share));
            cells.add(
                Html.of(
                    "span", "", Html.text(Figures.percent(share)), Html.of("i", "key b" + band)));
          }
          return cells;
        });
  }

  Optional<Html> stages() {
    List<List<Html>> rows = new ArrayList<>();
    for (Run run : runs) {
      for (var stage : run.figures().path("stages_ms").properties()) {
        List<Html> row = new ArrayList<>(List.of(run.label(), words(stage.getKey())));
        row.add(Html.text(count(stage.getValue().path("count"))));
        Stream.of("mean", "p50", "p99")
            .forEach(name -> row.add(Html.text(decimal(stage.getValue().path(name)))));
        rows.add(row);
      }
    }
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Cells.table(2, List.of("Run", "Stage", "Requests", "Mean, ms", "p50", "p99"), rows));
  }

  /** The same group of several runs stands together. */
  Html groups() {
    Map<String, List<List<Html>>> byTitle = new TreeMap<>();
    long hidden = 0;
    for (Run run : runs) {
      hidden += Math.max(0, run.groups().size() - MAX_GROUPS);
      run.groups()
          .valueStream()
          .sorted(Comparator.comparingLong(group -> -group.at("/requests/total").longValue()))
          .limit(MAX_GROUPS)
          .forEach(
              group -> {
                String title = ReportText.title(group.path("key"));
                byTitle
                    .computeIfAbsent(title, any -> new ArrayList<>())
                    .add(row(title, run, group));
              });
    }
    List<String> heading =
        new ArrayList<>(
            List.of(
                "Group", "Goodput", "Requests", "TTFT p50, ms", "TTFT p99", "TPOT p99", "ITL p99"));
    if (runs.size() > 1) {
      heading.add(1, "Run");
    }
    Html table =
        Cells.table(
            runs.size() > 1 ? 2 : 1,
            heading,
            byTitle.values().stream().flatMap(List::stream).toList());
    return hidden == 0
        ? table
        : table.add(
            Html.of(
                "p", "note", count(hidden) + " smaller groups are left out. --json has them all."));
  }

  private List<Html> row(String title, Run run, JsonNode group) {
    List<Html> row = new ArrayList<>(List.of(words(title)));
    if (runs.size() > 1) {
      row.add(run.label());
    }
    row.add(Cells.share(group.at("/goodput/ratio")));
    row.add(Html.text(count(group.at("/requests/total"))));
    Stream.of("ttft/p50", "ttft/p99", "tpot/p99", "itl/p99")
        .forEach(figure -> row.add(Html.text(decimal(group.at("/latency_ms/" + figure)))));
    return row;
  }

  private Html eachRun(int names, List<String> heading, Function<JsonNode, List<Html>> cells) {
    return Cells.table(
        names,
        heading,
        runs.stream()
            .map(
                run ->
                    Stream.concat(Stream.of(run.label()), cells.apply(run.figures()).stream())
                        .toList())
            .toList());
  }

  private Html compared(Run run, String pointer, boolean moreIsBetter) {
    return Cells.compared(run, runs.get(0), pointer, Figures::decimal, moreIsBetter);
  }

  private static Html words(String text) {
    return Html.of("span", "words", text.isEmpty() ? "-" : text);
  }
}
