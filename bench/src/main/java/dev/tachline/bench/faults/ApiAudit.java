package dev.tachline.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what the API answers with the oracle. */
final class ApiAudit {
  /** The figures that a request's row and a usage row both have. */
  static final List<String> CHARGE =
      List.of(
          "requests/total",
          "cost/amount",
          "tokens/input",
          "tokens/cached_input",
          "tokens/output",
          "tokens/reasoning");

  private final Http api;
  private final Truth truth;
  private final Latencies latencies = new Latencies();
  private final List<String> differences = new ArrayList<>();

  ApiAudit(Http api, Truth truth) {
    this.api = api;
    this.truth = truth;
  }

  static String account(Generation request) {
    return request.tenant() + " " + request.model() + " " + request.status();
  }

  List<String> differences(Input input) {
    summary("none", request -> "all");
    summary("model,tenant", request -> request.model() + " " + request.tenant());
    summary("node", Generation::node);
    minutes();
    usage();
    requests();
    tally(input);
    deadLetters(input);
    differences.addAll(latencies.differences());
    return differences;
  }

  double worstPercentileError() {
    return latencies.worstError();
  }

  private void summary(String groupBy, Function<Generation, String> group) {
    Map<String, JsonNode> groups = new HashMap<>();
    for (JsonNode found : api.get("/api/v1/summary?group_by=" + groupBy).path("groups")) {
      List<String> key = new ArrayList<>();
      for (String dimension : groupBy.split(",", -1)) {
        key.add(found.path("key").path(dimension).asText("all"));
      }
      groups.put(String.join(" ", key), found);
    }
    compareGroups("/api/v1/summary", groups, truth.requests(), group);
  }

  /** An all-time summary reads days. This reads the finer rows, and dates each request. */
  private void minutes() {
    Instant from = minuteOf(truth.beganMicros()).minus(Duration.ofMinutes(10));
    Map<String, JsonNode> points = new HashMap<>();
    Instant to = minuteOf(Traffic.nowMicros()).plus(Duration.ofMinutes(15));
    api.get("/api/v1/series?step=1m&from=" + from + "&to=" + to)
        .at("/series/0/points")
        .forEach(point -> points.put(Instant.parse(point.path("time").asText()).toString(), point));
    compareGroups(
        "/api/v1/series",
        points,
        truth.requests().stream()
            .filter(request -> !minuteOf(request.finishMicros()).isBefore(from))
            .toList(),
        request -> minuteOf(request.finishMicros()).toString());
  }

  private void compareGroups(
      String route,
      Map<String, JsonNode> groups,
      List<Generation> requests,
      Function<Generation, String> group) {
    Set<String> figures = Oracle.figures(truth.requests().get(0)).keySet();
    Map<String, List<Generation>> members = requests.stream().collect(Collectors.groupingBy(group));
    Totals found = new Totals();
    groups.forEach(
        (key, json) -> {
          figures.forEach(figure -> found.add(key, figure, json.at("/" + figure)));
          latencies.check(
              route + ", " + key, members.getOrDefault(key, List.of()), json.path("latency_ms"));
        });
    differences.addAll(found.differencesFrom(Totals.expected(requests, group, figures), route));
  }

  private void usage() {
    Totals found = new Totals();
    for (JsonNode row : api.pages("/api/v1/usage?limit=10000", "rows")) {
      String group =
          Stream.of("tenant", "model", "status")
              .map(field -> row.path(field).asText())
              .collect(Collectors.joining(" "));
      found.add(group, "requests/total", row.path("requests"));
      found.add(group, "cost/amount", row.path("cost"));
      for (String kind : List.of("input", "cached_input", "output", "reasoning")) {
        found.add(group, "tokens/" + kind, row.path(kind + "_tokens"));
      }
    }
    Totals expected = Totals.expected(truth.requests(), ApiAudit::account, CHARGE);
    differences.addAll(found.differencesFrom(expected, "/api/v1/usage"));
  }

  private void requests() {
    Totals found = new Totals();
    for (JsonNode row : api.pages("/api/v1/requests?limit=5000", "requests")) {
      String group = row.path("request_id").asText() + " " + row.path("status").asText();
      found.add(group, "requests/total", 1);
      CHARGE.forEach(figure -> found.add(group, figure, row.at("/" + figure)));
    }
    Totals expected =
        Totals.expected(truth.requests(), request -> request.id() + " " + request.status(), CHARGE);
    differences.addAll(found.differencesFrom(expected, "/api/v1/requests"));
  }

  private void tally(Input input) {
    JsonNode status = api.get("/api/v1/status");
    Totals found = new Totals();
    Totals expected = new Totals();
    Map.of(
            "events/read",
            input.records(),
            "events/accepted",
            truth.events(),
            "events/rejected",
            input.poison(),
            "events/duplicate",
            input.records() - input.poison() - truth.events(),
            "open_requests",
            0L,
            "expired",
            0L)
        .forEach(
            (figure, count) -> {
              found.add("tally", figure, status.at("/" + figure));
              expected.add("tally", figure, count);
            });
    differences.addAll(found.differencesFrom(expected, "/api/v1/status"));
  }

  private void deadLetters(Input input) {
    Totals found = new Totals();
    for (JsonNode letter : api.pages("/api/v1/dead-letters?limit=200", "dead_letters")) {
      found.add(Input.place(letter.path("partition"), letter.path("offset")), "letters", 1);
    }
    differences.addAll(found.differencesFrom(input.letters(), "/api/v1/dead-letters"));
  }

  private static Instant minuteOf(long micros) {
    return Instant.ofEpochMilli(micros / 1000).truncatedTo(ChronoUnit.MINUTES);
  }
}
