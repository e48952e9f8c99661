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

/** Confluent's Python client on both sides of a pipeline, with librdkafka's own partitioner. */
@Tag("peers")
class ConfluentClientIT {
  private static final int EXAMPLE_REQUESTS = 20;

  private final String brokers = TestBroker.shared().bootstrapServers();
  private final String prefix = TestBroker.shared().freshTopics().prefix();
  @TempDir Path folder;

  @Test
  void worksWithTheEmbeddedRegistry() throws Exception {
    try (TachlineProcess server = serve()) {
      HttpCalls api = server.awaitReady();
      produceAndRead(api, api.url() + "/registry", "header");
    }
  }

  @Test
  void worksWithApicurio() throws Exception {
    int port = FreePort.take();
    String registry = "http://127.0.0.1:" + port + "/apis/ccompat/v6";
    try (PeerProcess apicurio = Peers.startApicurio(folder, port);
        TachlineProcess server = serve("--registry=" + registry)) {
      apicurio.awaitOutput("Listening on: http://127.0.0.1:" + port);
      // This version of Apicurio has no GUIDs, which an id in a header needs.
      produceAndRead(server.awaitReady(), registry, "prefix");
    }
  }

  private void produceAndRead(HttpCalls api, String registry, String idPlace) throws Exception {
    python(
        "examples/python/producer.py",
        "--kafka=" + brokers,
        "--registry=" + registry,
        "--prefix=" + prefix,
        "--requests=" + EXAMPLE_REQUESTS);
    python("app/src/test/python/confluent_versions.py", brokers, registry, prefix, idPlace);
    String all = String.valueOf(EXAMPLE_REQUESTS + 2);
    JsonNode read =
        new ObjectMapper()
            .readTree(
                python("app/src/test/python/confluent_read.py", brokers, registry, prefix, all));

    assertThat(read.path("requests")).hasSize(EXAMPLE_REQUESTS + 2);
    assertThat(having(read.path("requests"), "model", "llama-70b"))
        .hasSize(EXAMPLE_REQUESTS)
        .allSatisfy(ConfluentClientIT::assertFromTheExample);
    for (String version : List.of("older", "newer")) {
      assertThat(having(read.path("requests"), "model", version))
          .extracting(request -> request.path("tpot_us").asDouble())
          .containsExactly(150_000.0);
    }
    List<JsonNode> windows = having(read.path("windows"), "scope", "tenant");
    assertThat(sum(windows, "/counts/input_tokens")).isEqualTo(EXAMPLE_REQUESTS * 900 + 2 * 7);
    assertThat(sum(windows, "/counts/output_tokens")).isEqualTo(EXAMPLE_REQUESTS * 20 + 2 * 4);
    assertThat(sum(windows, "/latency/itl/count")).isEqualTo(EXAMPLE_REQUESTS * 19);
    await("events that librdkafka put on another partition")
        .atMost(TachlineProcess.PATIENCE)
        .until(() -> api.get("/api/v1/status").json().path("rerouted").asInt() > 0);
  }

  private static void assertFromTheExample(JsonNode request) {
    assertThat(request.path("tenant").asText()).isEqualTo("acme");
    assertThat(request.path("status").asText()).isEqualTo("ok");
    assertThat(request.path("incomplete").toString()).isEqualTo("false");
    assertThat(request.path("chunks").asInt()).isEqualTo(20);
    assertThat(request.path("ttft_us").asLong())
        .isBetween(50_000L, request.path("e2e_us").asLong());
  }

  private static List<JsonNode> having(JsonNode records, String field, String value) {
    return records
        .valueStream()
        .filter(record -> record.path(field).asText().equals(value))
        .toList();
  }

  private static long sum(List<JsonNode> records, String pointer) {
    return records.stream().mapToLong(record -> record.at(pointer).asLong()).sum();
  }

  private String python(String script, String... args) throws Exception {
    return Peers.python(folder, Peers.source(script), args);
  }

  private TachlineProcess serve(String... options) throws IOException {
    Files.writeString(
        folder.resolve("config.yaml"),
        "window: 1s\nkafka: {partitions: 3, topic_prefix: " + prefix + "}");
    List<String> args =
        new ArrayList<>(List.of("serve", "--config=config.yaml", "--port=0", "--kafka=" + brokers));
    args.addAll(List.of(options));
    return TachlineProcess.start(folder, args.toArray(String[]::new));
  }
}
