package dev.tachline.app.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("real-data")
class OtherToolsRunsTest {
  @Test
  void anAiperfRunGivesItsOwnSummary() throws IOException {
    Path records = RealData.file("aiperf/2025-10/profile_export.jsonl");
    Path summary = RealData.file("aiperf/2025-10/profile_export_aiperf.json");
    JsonNode tool = Analysis.JSON.readTree(summary.toFile()).path("records");

    JsonNode group = onlyGroup(records, summary, records);

    assertThat(group.at("/requests/ok").asLong()).isEqualTo(89);
    assertThat(group.at("/requests/cancelled").asLong()).isEqualTo(11);
    Map.of("input", "total_isl", "output", "total_osl", "reasoning", "total_reasoning_tokens")
        .forEach(
            (ours, theirs) ->
                assertThat(group.path("tokens").path(ours).asLong())
                    .isEqualTo(tool.path(theirs).path("avg").asLong()));
    Map.of(
            "ttft",
            "ttft",
            "ttst",
            "ttst",
            "e2e",
            "request_latency",
            "itl",
            "inter_chunk_latency",
            "tpot",
            "inter_token_latency")
        .forEach(
            (ours, theirs) -> {
              JsonNode metric = group.path("latency_ms").path(ours);
              assertExact(metric.path("mean"), tool.path(theirs).path("avg").asDouble());
              assertExact(metric.path("max"), tool.path(theirs).path("max").asDouble());
              for (String rank : List.of("p50", "p90", "p95", "p99")) {
                assertNear(metric.path(rank), tool.path(theirs).path(rank).asDouble());
              }
            });
    assertNear(
        group.at("/throughput/output_tokens_per_s"),
        tool.at("/output_token_throughput/avg").asDouble());
  }

  @Test
  void theLaterAiperfLayoutGivesTheMeansOfItsRecords() throws IOException {
    Path records = RealData.file("aiperf/2025-11/profile_export.jsonl");
    List<JsonNode> rows =
        Analysis.JSON.readerFor(JsonNode.class).<JsonNode>readValues(records.toFile()).readAll();

    JsonNode group = onlyGroup(records, RealData.file("aiperf/2025-11/profile_export_aiperf.json"));

    assertThat(group.at("/requests/ok").asLong()).isEqualTo(10);
    Map.of(
            "ttft",
            "time_to_first_token",
            "ttfa",
            "time_to_first_output_token",
            "ttst",
            "time_to_second_token",
            "e2e",
            "request_latency",
            "tpot",
            "inter_token_latency")
        .forEach(
            (ours, theirs) ->
                assertExact(
                    group.at("/latency_ms/" + ours + "/mean"),
                    rows.stream()
                        .mapToDouble(row -> row.at("/metrics/" + theirs + "/value").asDouble())
                        .average()
                        .orElseThrow()));
  }

  @Test
  void eachStageOfAGuidellmSweepGivesItsOwnFigures() throws IOException {
    Path file = RealData.file("guidellm/codellama-sweep.json.gz");
    JsonNode tool;
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      tool = Analysis.JSON.readTree(in);
    }

    JsonNode groups =
        Analysis.of(file, file, "--json", "--group-by", "model,labels.benchmark")
            .json()
            .path("groups");

    assertThat(groups).hasSize(5);
    for (JsonNode group : groups) {
      JsonNode metrics =
          tool.path("benchmarks").path(group.at("/key/labels.benchmark").asInt()).path("metrics");
      assertThat(group.at("/key/model").asText()).isEqualTo("codellama/CodeLlama-34b-Instruct-hf");
      assertThat(group.at("/requests/ok").asLong()).isEqualTo(40);
      assertThat(group.path("latency_ms").has("itl")).isFalse();
      assertExact(
          group.at("/tokens/input"),
          40 * metrics.at("/prompt_token_count/successful/mean").asDouble());
      assertExact(
          group.at("/tokens/output"),
          40 * metrics.at("/output_token_count/successful/mean").asDouble());
      for (String figure : List.of("mean", "min", "max")) {
        assertExact(
            group.at("/latency_ms/ttft/" + figure),
            metrics.at("/time_to_first_token_ms/successful/" + figure).asDouble());
        assertExact(
            group.at("/latency_ms/e2e/" + figure),
            1000 * metrics.at("/request_latency/successful/" + figure).asDouble());
      }
    }
  }

  @Test
  void anLlmperfRunGivesItsOwnSummary() throws IOException {
    Path responses = RealData.file("llmperf/bedrock_70b.individual.json");
    Path summary = RealData.file("llmperf/bedrock_70b.summary.json");
    JsonNode tool = Analysis.JSON.readTree(summary.toFile());

    JsonNode group = onlyGroup(responses, summary, responses);

    assertThat(group.at("/requests/ok").asLong()).isEqualTo(101);
    assertThat(group.at("/requests/error").asLong()).isEqualTo(49);
    Map.of("ttft", "results_ttft_s_", "e2e", "results_end_to_end_latency_s_")
        .forEach(
            (ours, theirs) -> {
              JsonNode metric = group.path("latency_ms").path(ours);
              for (String figure : List.of("mean", "min", "max")) {
                assertExact(metric.path(figure), 1000 * tool.path(theirs + figure).asDouble());
              }
              for (String rank : List.of("p50", "p90", "p95", "p99")) {
                assertNear(
                    metric.path(rank), 1000 * tool.path(theirs + "quantiles_" + rank).asDouble());
              }
            });
  }

  private static JsonNode onlyGroup(Path... files) throws IOException {
    Object[] arguments =
        Stream.concat(Arrays.stream(files), Stream.of("--json", "--strict")).toArray();
    Analysis analysis = Analysis.of(arguments);
    assertThat(analysis.exitCode()).as(analysis.err()).isZero();
    assertThat(analysis.err()).contains("summary was skipped");
    assertThat(analysis.json().path("groups")).hasSize(1);
    JsonNode group = analysis.json().at("/groups/0");
    assertThat(group.at("/flags/clock_skew").asLong(-1)).isZero();
    return group;
  }

  /** Times are rounded to the microsecond. */
  private static void assertExact(JsonNode ours, double theirs) {
    assertThat(ours.asDouble(-1)).isCloseTo(theirs, within(0.002));
  }

  private static void assertNear(JsonNode ours, double theirs) {
    assertThat(ours.asDouble(-1)).isCloseTo(theirs, withinPercentage(0.3));
  }
}
