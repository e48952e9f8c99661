package dev.tachline.bench.scale;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.rig.BenchFailure;

/** Reads the JSON summary that {@code analyze} and the API give. */
final class Summaries {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Summaries() {}

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new BenchFailure("The answer is not JSON.", e);
    }
  }

  static long requests(JsonNode summary) {
    return sum(summary, "/requests/total");
  }

  /** Fails unless the summary and the tally of events hold exactly what was sent. */
  static void check(Totals sent, JsonNode summary, JsonNode events) {
    require("events read", sent.events(), events.path("read").asLong());
    require("events accepted", sent.events(), events.path("accepted").asLong());
    require("requests", sent.requests(), requests(summary));
    require("ok requests", sent.requests(), sum(summary, "/requests/ok"));
    require("input tokens", sent.inputTokens(), sum(summary, "/tokens/input"));
    require("output tokens", sent.outputTokens(), sum(summary, "/tokens/output"));
    require("gaps", sent.gaps(), sum(summary, "/latency_ms/itl/count"));
  }

  static void require(String what, long expected, long found) {
    if (found != expected) {
      throw new BenchFailure("Expected " + expected + " " + what + ", but found " + found + ".");
    }
  }

  private static long sum(JsonNode summary, String pointer) {
    long sum = 0;
    for (JsonNode group : summary.path("groups")) {
      sum += group.at(pointer).asLong();
    }
    return sum;
  }
}
