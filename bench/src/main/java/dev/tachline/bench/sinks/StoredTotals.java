package dev.tachline.bench.sinks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.rig.BenchFailure;
import java.math.BigDecimal;
import java.util.List;

/** Holds what a sink stored against what was sent. */
final class StoredTotals {
  private StoredTotals() {}

  static void check(Server server, Totals sent) {
    BigDecimal cost =
        Site.INPUT_PER_MILLION
            .multiply(BigDecimal.valueOf(sent.inputTokens()))
            .add(Site.OUTPUT_PER_MILLION.multiply(BigDecimal.valueOf(sent.outputTokens())))
            .movePointLeft(6);
    require(
        "request rows",
        BigDecimal.valueOf(server.metric("tachline_sink_rows_total{table=\"requests\"}")),
        sent.requests());
    for (String split : List.of("none", "tenant", "node")) {
      JsonNode groups = server.json("/api/v1/summary?group_by=" + split).path("groups");
      require("requests by " + split, sum(groups, "/requests/total"), sent.requests());
      require("output tokens by " + split, sum(groups, "/tokens/output"), sent.outputTokens());
      require("gaps by " + split, sum(groups, "/latency_ms/itl/count"), sent.gaps());
      require("cost by " + split, sum(groups, "/cost/amount"), cost);
    }
    JsonNode ledger = server.json("/api/v1/usage").path("rows");
    require("billed requests", sum(ledger, "/requests"), sent.requests());
    require("billed cost", sum(ledger, "/cost"), cost);
  }

  static BigDecimal sum(JsonNode items, String pointer) {
    BigDecimal sum = BigDecimal.ZERO;
    for (JsonNode item : items) {
      sum = sum.add(new BigDecimal(item.at(pointer).asText("0")));
    }
    return sum;
  }

  static void require(String what, BigDecimal stored, long sent) {
    require(what, stored, BigDecimal.valueOf(sent));
  }

  private static void require(String what, BigDecimal stored, BigDecimal sent) {
    if (stored.compareTo(sent) != 0) {
      throw new BenchFailure(
          "The store has %s for %s, but %s was sent.".formatted(stored, what, sent));
    }
  }
}
