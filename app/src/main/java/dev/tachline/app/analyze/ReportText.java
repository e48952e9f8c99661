package dev.tachline.app.analyze;

import static dev.tachline.app.analyze.Figures.count;
import static dev.tachline.app.analyze.Figures.decimal;
import static dev.tachline.app.analyze.Figures.percent;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.logging.Printable;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Slo;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/** The summary for people: a block for each group, and an overview last, where it stays in view. */
final class ReportText {
  private static final List<String> STATISTICS = List.of("mean", "p50", "p90", "p95", "p99", "max");

  private final PrintWriter out;
  private final Policy policy;

  ReportText(PrintWriter out, Policy policy) {
    this.out = out;
    this.policy = policy;
  }

  void print(JsonNode summary) {
    JsonNode groups = summary.path("groups");
    for (JsonNode group : groups) {
      out.println(Printable.line(title(group.path("key"))));
      totals(group);
      latencies(group);
      out.println();
    }
    if (groups.size() > 1) {
      overview(groups);
      out.println();
    }
    JsonNode events = summary.path("events");
    out.println(Printable.line("SLO: " + slos(policy)));
    out.println(
        "Events: %s read, %s accepted, %s duplicate, %s rejected"
            .formatted(
                count(events.path("read")),
                count(events.path("accepted")),
                count(events.path("duplicate")),
                count(events.path("rejected"))));
  }

  private void totals(JsonNode group) {
    JsonNode requests = group.path("requests");
    JsonNode rates = group.path("throughput");
    JsonNode bands = group.path("ttft_share");
    row("Requests", count(requests.path("total")) + " (" + nonZero(requests) + ")");
    row("Flags", nonZero(group.path("flags")));
    row("Goodput", goodput(group.path("goodput")));
    row("Missed", missed(group.at("/goodput/missed")));
    row("Tokens", tokens(group));
    if (rates.path("requests_per_s").isNumber()) {
      row(
          "Per second",
          "%s requests, %s good, %s output tokens (over %s s)"
              .formatted(
                  decimal(rates.path("requests_per_s")),
                  decimal(rates.path("good_requests_per_s")),
                  decimal(rates.path("output_tokens_per_s")),
                  decimal(rates.path("seconds"))));
    }
    if (bands.path("over_1s").isNumber()) {
      row(
          "TTFT",
          "%s under 200 ms, %s to 500 ms, %s to 1 s, %s over 1 s"
              .formatted(
                  percent(bands.path("under_200ms")),
                  percent(bands.path("200_to_500ms")),
                  percent(bands.path("500_to_1000ms")),
                  percent(bands.path("over_1s"))));
    }
    row("Cost", cost(group.path("cost")));
  }

  private void latencies(JsonNode group) {
    if (group.path("latency_ms").isEmpty() && group.path("stages_ms").isEmpty()) {
      row("Latency", "no request has a known latency");
      return;
    }
    List<String> heading = new ArrayList<>(List.of("Latency, ms", "count"));
    heading.addAll(STATISTICS);
    var table = new Table(1, heading);
    for (var metric : group.path("latency_ms").properties()) {
      String name = metric.getKey();
      String label =
          name.contains("_")
              ? name.replace('_', ' ').replace("e2e", "E2E")
              : name.toUpperCase(Locale.ROOT);
      table.add(statistics(label, metric.getValue()));
    }
    for (var stage : group.path("stages_ms").properties()) {
      table.add(statistics(Slo.STAGE_PREFIX + stage.getKey(), stage.getValue()));
    }
    out.println();
    table.print(out, "  ");
  }

  private void overview(JsonNode groups) {
    List<String> heading = new ArrayList<>();
    groups.path(0).path("key").fieldNames().forEachRemaining(heading::add);
    int names = heading.size();
    heading.addAll(List.of("requests", "goodput", "TTFT p99", "TPOT p99", "ITL p99"));
    var table = new Table(names, heading);
    for (JsonNode group : groups) {
      List<String> cells = new ArrayList<>();
      group.path("key").forEach(value -> cells.add(name(value)));
      cells.add(count(group.at("/requests/total")));
      cells.add(percent(group.at("/goodput/ratio")));
      for (String metric : List.of("ttft", "tpot", "itl")) {
        cells.add(decimal(group.path("latency_ms").path(metric).path("p99")));
      }
      table.add(cells);
    }
    table.print(out, "");
  }

  static String slos(Policy policy) {
    Slo first = policy.slos().isEmpty() ? Slo.DEFAULT : policy.slos().get(0);
    if (!first.match().equals(Match.ALL)) {
      return "the first that matches of "
          + policy.slos().stream().map(Slo::name).collect(joining(", "))
          + ", or else the default";
    }
    List<String> targets = new ArrayList<>();
    new TreeMap<>(first.targets())
        .forEach(
            (name, limit) -> {
              BigDecimal millis = BigDecimal.valueOf(Micros.of(limit), 3).stripTrailingZeros();
              targets.add(name + " " + millis.toPlainString() + " ms");
            });
    return String.join(", ", targets)
        + (policy.slos().isEmpty() ? " (the default; --slo sets another)" : "");
  }

  private String cost(JsonNode cost) {
    if (policy.prices().rules().isEmpty()) {
      return "no prices are configured";
    }
    long unpriced = cost.path("unpriced_requests").longValue();
    return cost.path("amount").asText()
        + " "
        + cost.path("currency").asText()
        + (unpriced == 0 ? "" : " (requests with no price: " + count(unpriced) + ")");
  }

  private void row(String label, String text) {
    if (!text.isEmpty()) {
      out.println("  %-12s%s".formatted(label, Printable.line(text)));
    }
  }

  static String title(JsonNode key) {
    return key.isEmpty()
        ? "All requests"
        : key.propertyStream()
            .map(part -> part.getKey() + " " + name(part.getValue()))
            .collect(joining(", "));
  }

  private static String name(JsonNode value) {
    return value.asText().isEmpty() ? "(none)" : value.asText();
  }

  private static String goodput(JsonNode goodput) {
    long unmeasured = goodput.path("unmeasured").longValue();
    return "%s (%s of %s eligible%s)"
        .formatted(
            percent(goodput.path("ratio")),
            count(goodput.path("good")),
            count(goodput.path("eligible")),
            unmeasured == 0 ? "" : "; " + count(unmeasured) + " unmeasured");
  }

  static String missed(JsonNode missed) {
    return missed
        .propertyStream()
        .map(target -> target.getKey() + " " + count(target.getValue()))
        .collect(joining(", "));
  }

  private static String tokens(JsonNode group) {
    JsonNode tokens = group.path("tokens");
    JsonNode cacheHits = group.path("cache_hit_share");
    long reasoning = tokens.path("reasoning").longValue();
    return count(tokens.path("input"))
        + " in"
        + (cacheHits.isNumber() ? " (" + percent(cacheHits) + " cache hits)" : "")
        + ", "
        + count(tokens.path("output"))
        + " out"
        + (reasoning == 0 ? "" : " (" + count(reasoning) + " reasoning)");
  }

  static String nonZero(JsonNode counts) {
    return counts
        .propertyStream()
        .filter(entry -> entry.getValue().longValue() != 0 && !entry.getKey().equals("total"))
        .map(entry -> count(entry.getValue()) + " " + entry.getKey().replace('_', ' '))
        .collect(joining(", "));
  }

  private static List<String> statistics(String label, JsonNode figures) {
    List<String> cells = new ArrayList<>(List.of(label, count(figures.path("count"))));
    STATISTICS.forEach(name -> cells.add(decimal(figures.path(name))));
    return cells;
  }
}
