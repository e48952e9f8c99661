package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** OpenAI's own client, through the proxy, to a real llama-server, and on through the pipeline. */
@Tag("peers")
class LlamaServerIT {
  /** What the client and a busy machine may add to the closest of ten calls. */
  private static final double AGREEMENT_MILLIS = 50;

  private final String brokers = TestBroker.shared().bootstrapServers();
  @TempDir Path folder;

  /** One call, as the client saw it and as the pipeline stored it. */
  private record Pair(JsonNode seen, JsonNode stored) {
    String kind() {
      return seen.path("kind").asText();
    }

    double clientLagMillis(String metric) {
      return seen.required(metric + "_ms").asDouble()
          - stored.path("latency_ms").required(metric).asDouble();
    }
  }

  @Test
  void countsEqualTheServersAndTimingsAgreeWithTheClients() throws Exception {
    Peers.python(folder, Peers.source("app/src/test/python/babbling_model.py"), "model.gguf");
    String prefix = TestBroker.shared().freshTopics().prefix();
    Files.writeString(
        folder.resolve("c.yaml"), "kafka: {partitions: 1, topic_prefix: " + prefix + "}");
    int port = FreePort.take();
    String llamaUrl = "http://127.0.0.1:" + port;
    try (PeerProcess llama = llamaServer(port);
        TachlineProcess pipeline = tachline("serve", "--kafka=" + brokers)) {
      HttpCalls api = pipeline.awaitReady();
      llama.awaitOutput("listening on " + llamaUrl);
      String upstream = "--upstream=" + llamaUrl;
      try (TachlineProcess overHttp = tachline("proxy", upstream, "--url=" + api.url());
          TachlineProcess overKafka =
              tachline(
                  "proxy",
                  upstream,
                  "--kafka=" + brokers,
                  "--registry=" + api.url() + "/registry")) {
        for (HttpCalls proxy : List.of(overHttp.awaitReady(), overKafka.awaitReady())) {
          List<Pair> calls = call(proxy.url(), llamaUrl, api);

          calls.forEach(LlamaServerIT::assertCounts);
          assertTimings(calls.stream().filter(pair -> pair.kind().equals("timed")).toList());
        }
      }
    }
  }

  private static void assertCounts(Pair pair) {
    JsonNode stored = pair.stored();
    int input = stored.at("/tokens/input").asInt();
    int output = stored.at("/tokens/output").asInt();
    assertThat(stored.path("tenant").asText()).isEqualTo("acme");
    assertThat(stored.path("latency_ms").has("ttft"))
        .isEqualTo(!pair.kind().equals("not streamed"));
    // With n, llama.cpp gives each choice's usage apart, so the sum is the proxy's own count.
    assertThat(stored.at("/flags/estimated").asBoolean())
        .as(pair.kind())
        .isEqualTo(List.of("abandoned", "2 unasked").contains(pair.kind()));
    if (pair.kind().equals("abandoned")) {
      assertThat(stored.path("status").asText()).isEqualTo("cancelled");
      assertThat(input).isPositive();
      assertThat(output).isGreaterThanOrEqualTo(pair.seen().path("output_tokens").asInt());
    } else {
      assertThat(stored.path("status").asText()).as(pair.kind()).isEqualTo("ok");
      assertThat(input).as(pair.kind()).isEqualTo(pair.seen().path("input_tokens").asInt());
      assertThat(output).as(pair.kind()).isEqualTo(pair.seen().path("output_tokens").asInt());
    }
  }

  /** However busy the machine, the proxy's span holds the server's, and lies in the client's. */
  private static void assertTimings(List<Pair> timed) {
    assertThat(timed).hasSize(10);
    for (Pair pair : timed) {
      JsonNode stages = pair.stored().path("stages_ms");
      double prefill = stages.required("prefill").asDouble();
      assertThat(pair.stored().at("/latency_ms/ttft").asDouble()).isGreaterThan(prefill);
      assertThat(pair.stored().at("/latency_ms/e2e").asDouble())
          .isGreaterThan(prefill + stages.required("decode").asDouble());
      assertThat(pair.stored().path("chunks")).isEqualTo(pair.seen().path("output_tokens"));
    }
    for (String metric : List.of("ttft", "e2e")) {
      assertThat(
              timed.stream().mapToDouble(pair -> pair.clientLagMillis(metric)).min().orElseThrow())
          .as(metric)
          .isBetween(0.0, AGREEMENT_MILLIS);
    }
  }

  private List<Pair> call(String proxyUrl, String llamaUrl, HttpCalls api) throws Exception {
    Path script = Peers.source("app/src/test/python/openai_calls.py");
    List<Pair> pairs = new ArrayList<>();
    for (JsonNode seen :
        new ObjectMapper().readTree(Peers.python(folder, script, proxyUrl, llamaUrl))) {
      String path = "/api/v1/requests/" + seen.path("request_id").asText();
      HttpCalls.Answer stored =
          await(path)
              .atMost(TachlineProcess.PATIENCE)
              .until(() -> api.get(path), got -> got.status() == 200);
      pairs.add(new Pair(seen, stored.json()));
    }
    return pairs;
  }

  private PeerProcess llamaServer(int port) throws IOException {
    String options =
        "-m model.gguf --threads 1 --parallel 2 --context-shift --host 127.0.0.1 --port ";
    return PeerProcess.start(
        folder, Peers.program("llama-server"), (options + port).split(" ", -1));
  }

  private TachlineProcess tachline(String command, String... options) throws IOException {
    List<String> args = new ArrayList<>(List.of(command, "--config=c.yaml", "--port=0"));
    args.addAll(List.of(options));
    return TachlineProcess.start(folder, args.toArray(String[]::new));
  }
}
