package dev.tachline.app.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpanFilesTest {
  private static final String SPAN =
      """
      {"resourceSpans":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"vllm-a"}},
        {"key":"team","value":{"stringValue":"search"}},{"key":"service.version","value":{"stringValue":"7"}}]},
       "scopeSpans":[{"spans":[{"traceId":"5b8efff798038103d269b633813fc60c","spanId":"eee19b7ec3c1b174",
        "traceState":"%s","startTimeUnixNano":"1772445600000000000","endTimeUnixNano":"1772445601000000000",
        "attributes":[{"key":"gen_ai.latency.time_in_queue","value":{"doubleValue":0.05}},
         {"key":"gen_ai.usage.prompt_tokens","value":{"intValue":900}}]}]}]}]}
      """;

  @TempDir Path folder;

  @Test
  void theProxysEventsAndTheEnginesSpansJoinInEitherOrder() throws IOException {
    Path spans = Files.writeString(folder.resolve("spans"), SPAN.formatted("tachline=p-7"));
    Path events =
        Files.writeString(
            folder.resolve("events"),
            """
        {"type":"request","request_id":"p-7","time":1772445600,"model":"m","trace_id":"t","e2e_us":5,"input_tokens":900}
        """);

    JsonNode groups = Analysis.of(events, spans, spans, "--json").json().path("groups");

    assertThat(groups)
        .hasSize(1)
        .isEqualTo(Analysis.of(spans, events, "--json").json().path("groups"));
    assertThat(groups.at("/0/tokens/input").asInt()).isEqualTo(900);
    assertThat(groups.at("/0/stages_ms/queue/count").asInt()).isEqualTo(1);
    assertThat(groups.at("/0/stages_ms/queue/mean").asDouble()).isEqualTo(50);
    assertThat(Analysis.of(spans).err()).contains("need the proxy's events");
  }

  @Test
  void theConfigurationNamesWhatSpansDoNot() throws IOException {
    Path spans = Files.writeString(folder.resolve("spans"), SPAN.formatted(""));
    Path config =
        Files.writeString(
            folder.resolve("config"),
            """
        otlp:
          attributes: {tenant: team, labels: {version: service.version}}
          services:
            - {name: sglang, model: other}
            - {name: "vllm-*", model: llama, tenant: fallback, use_case: chat}
        """);

    assertThat(
            Analysis.of(
                    spans,
                    "--config",
                    config,
                    "--json",
                    "--group-by",
                    "model,tenant,use_case,labels.version")
                .json()
                .at("/groups/0/key"))
        .extracting(JsonNode::asText)
        .containsExactly("llama", "search", "chat", "7");
  }

  @Test
  void aCallersSpansCanBeLeftOut() throws IOException {
    Path spans =
        Files.writeString(
            folder.resolve("spans"),
            SPAN.formatted("")
                .replace("gen_ai.latency.time_in_queue", "other")
                .replace("prompt_tokens", "output_tokens"));
    Path config = Files.writeString(folder.resolve("config"), "otlp: {client_spans: false}");

    assertThat(Analysis.of(spans).exitCode()).isZero();
    assertThat(Analysis.of(spans, "--config", config).err()).contains("No valid event");
  }

  @Test
  @Tag("real-data")
  void vllmsSpansGiveTheirOwnFigures() throws IOException {
    Path file = RealData.file("otlp/codellama-sweep.jsonl");
    Map<String, DoubleSummaryStatistics> stated = new HashMap<>();
    for (String line : Files.readAllLines(file)) {
      for (JsonNode attribute : Analysis.JSON.readTree(line).findParents("key")) {
        stated
            .computeIfAbsent(attribute.path("key").asText(), key -> new DoubleSummaryStatistics())
            .accept(attribute.path("value").elements().next().asDouble());
      }
    }

    JsonNode group = Analysis.of(file, file, "--json", "--strict").json().at("/groups/0");

    assertThat(group.at("/requests/ok").asInt()).isEqualTo(200);
    assertThat(group.at("/tokens/input").asDouble())
        .isEqualTo(stated.get("gen_ai.usage.prompt_tokens").getSum());
    assertThat(group.at("/tokens/output").asDouble())
        .isEqualTo(stated.get("gen_ai.usage.completion_tokens").getSum());
    Map.of(
            "/latency_ms/ttft",
            "time_to_first_token",
            "/latency_ms/e2e",
            "e2e",
            "/stages_ms/queue",
            "time_in_queue",
            "/stages_ms/prefill",
            "time_in_model_prefill")
        .forEach(
            (ours, theirs) ->
                assertThat(group.at(ours + "/mean").asDouble(-1))
                    .isCloseTo(
                        1000 * stated.get("gen_ai.latency." + theirs).getAverage(), within(0.001)));
  }
}
