package dev.tachline.bench.sinks;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** A call that the dashboard makes. No two of a run have the same range. */
enum Query {
  BUSIEST_TENANT("Busiest tenant's 30-day summary"),
  OTHER_TENANT("Another tenant's 30-day summary"),
  FLEET_CHART("Fleet's 24-hour chart"),
  MODEL_CHART("The same, a line for each model");

  /** Calls that differ: one for each window that a range can end in. */
  static final int CALLS = (int) History.SLACK.dividedBy(Duration.ofSeconds(10));

  final String title;

  Query(String title) {
    this.title = title;
  }

  /** Until the whole answer has come, in milliseconds. Its count of requests is then checked. */
  double time(Server server, History history, int call) {
    String tenant =
        switch (this) {
          case BUSIEST_TENANT -> History.BUSIEST;
          case OTHER_TENANT -> "tenant-" + (1 + call);
          case FLEET_CHART, MODEL_CHART -> null;
        };
    Instant to = History.END.minusSeconds(10L * call + 3);
    Instant from = to.minus(Duration.ofDays(tenant == null ? 1 : 30));
    String route =
        switch (this) {
          case BUSIEST_TENANT, OTHER_TENANT -> "summary?group_by=model&tenant=" + tenant + "&";
          case FLEET_CHART -> "series?";
          case MODEL_CHART -> "series?group_by=model&";
        };
    long startNanos = System.nanoTime();
    String body = server.text("/api/v1/" + route + "from=" + from + "&to=" + to);
    double millis = (double) (System.nanoTime() - startNanos) / 1e6;

    JsonNode answer = Server.parse(body);
    BigDecimal requests = StoredTotals.sum(answer.path("groups"), "/requests/total");
    for (JsonNode line : answer.path("series")) {
      requests = requests.add(StoredTotals.sum(line.path("points"), "/requests/total"));
    }
    StoredTotals.require("the requests of " + route, requests, history.requests(tenant, from, to));
    return millis;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
