package dev.tachline.app.analyze;

import static dev.tachline.app.analyze.Figures.count;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.cli.Version;
import dev.tachline.core.policy.Policy;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The report as one page that runs no script and loads nothing. */
record ReportPage(List<Run> runs, Policy policy) {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      %s
      <style>
      %s</style>
      </head>
      %s
      </html>
      """;

  /** {@code summary} is the JSON summary of all inputs together. */
  String of(JsonNode summary, GoodputFloor.@Nullable Finding finding) throws IOException {
    String subject = runs.size() == 1 ? runs.get(0).name() : runs.size() + " runs compared";
    Html body =
        Html.of(
            "body",
            "",
            Html.of("p", "brand", "Tachline latency report"),
            Html.of("h1", "", subject),
            Html.of("p", "note", "SLO: " + ReportText.slos(policy)));
    if (finding != null) {
      String scope = runs.size() > 1 ? " The check takes all files together." : "";
      body.add(
          Html.of(
              "p", finding.passed() ? "verdict" : "verdict failed", finding.sentence() + scope));
    }
    var tables = new RunTables(runs, policy);
    String changes = runs.size() > 1 ? " Changes are against the first run." : "";
    body.add(
            card(
                "Overview",
                "Goodput is the share of eligible requests that met every target of their SLO."
                    + changes,
                tables.overview()))
        .add(
            card(
                "Outcomes",
                "A request that failed or was lost is bad, whatever its timings.",
                tables.outcomes()))
        .add(section("Latency", new LatencyCards(runs, policy).all()))
        .add(card("TTFT bands", "How long callers waited for the first token.", tables.bands()));
    tables
        .stages()
        .ifPresent(
            table ->
                body.add(card("Stages", "Where the time went, as the senders report it.", table)));
    body.add(section("Over time", new CourseCards(runs).all()))
        .add(card("Groups", "As --group-by splits the requests.", tables.groups()))
        .add(Html.of("h2", "", "Notes"))
        .add(
            Html.of("ul", "note")
                .add(notes(summary).stream().map(note -> Html.of("li", "", note)).toList()));
    return PAGE.formatted(Html.of("title", "", subject + " - Tachline"), styleSheet(), body);
  }

  static Html card(String title, String meaning, Html... content) {
    return Html.of("section", "", Html.of("h3", "", title), Html.of("p", "note", meaning))
        .add(List.of(content));
  }

  private Html section(String title, List<Html> cards) {
    if (cards.isEmpty()) {
      return Html.text("");
    }
    Html legend = Html.of("p", "legend").add(runs.stream().map(Run::label).toList());
    return Html.of("div", "", Html.of("h2", "", title), legend, Html.of("div", "cards").add(cards));
  }

  private List<String> notes(JsonNode summary) {
    List<String> notes = new ArrayList<>();
    long together =
        summary
            .path("groups")
            .valueStream()
            .mapToLong(group -> group.at("/requests/total").longValue())
            .sum();
    long apart = runs.stream().mapToLong(run -> run.whole().requests()).sum();
    if (together != apart) {
      notes.add(
          "Some request ids are in more than one file. Here each file stands by itself, which gives %s requests; taken together, as in the terminal, they hold %s."
              .formatted(count(apart), count(together)));
    }
    summary.path("notes").forEach(note -> notes.add(note.asText()));
    notes.add(
        "%s events were read, and %s of them rejected."
            .formatted(count(summary.at("/events/read")), count(summary.at("/events/rejected"))));
    notes.add(
        "Latencies are those of requests that succeeded, unless a chart says otherwise. Percentiles are within 0.3% of the exact ones.");
    notes.add(
        "Charts over time begin with each run's first finish. Where a benchmark saved no arrival times they are made up, and so is the shape of those charts.");
    notes.add("Made by Tachline " + Version.number() + ".");
    return notes;
  }

  private static String styleSheet() throws IOException {
    try (InputStream in = requireNonNull(ReportPage.class.getResourceAsStream("report.css"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
