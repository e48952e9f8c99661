package dev.tachline.app.emitter;

import static dev.tachline.app.TachlineProcess.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import dev.tachline.emitter.Generation;
import dev.tachline.emitter.Status;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Emitters on every transport, against a {@code serve} that is not always there. */
@Tag("slow")
class EmitterIT {
  private static final long MILLI = 1_000_000;

  private final int port = FreePort.take();
  private final int kafkaPort = FreePort.take();
  private final List<Node> nodes = new ArrayList<>();
  @TempDir Path folder;

  /** Its name is the tenant of its requests. */
  private record Node(String name, Emitter emitter) {}

  @AfterEach
  void closeEmitters() {
    nodes.forEach(node -> node.emitter().close());
    nodes.clear();
  }

  @Test
  void totalsAreExactAcrossOutagesOfThePipelineAndARestartOfTheNodes() throws Exception {
    Files.writeString(
        folder.resolve("config.yaml"),
        """
        window: 1s
        kafka: {partitions: 2}
        auth: {keys: [{key: node-key-0123456789, role: ingest}, {key: admin-key-0123456789, role: admin}]}
        """);
    openEmitters();
    serveRequests(40);
    closeEmitters();

    openEmitters();
    try (TachlineProcess server = serve("ingest")) {
      server.awaitReady();
      serveRequests(30);
      assertThat(nodes).allMatch(node -> node.emitter().flush(PATIENCE));
      assertThat(server.terminate()).isZero();
    }

    serveRequests(30);
    try (TachlineProcess server = serve("ingest,streams,sinks,api")) {
      HttpCalls api = server.awaitReady().as("admin-key-0123456789");
      assertThat(nodes).allMatch(node -> node.emitter().flush(PATIENCE));
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> {
                JsonNode groups = api.get("/api/v1/summary?group_by=tenant").json().path("groups");
                assertThat(groups).hasSize(3).allSatisfy(EmitterIT::assertHundredWholeRequests);
              });
      assertThat(api.get("/api/v1/status").json().at("/events/rejected").asInt(-1)).isZero();
    }
  }

  private static void assertHundredWholeRequests(JsonNode group) {
    assertThat(group.at("/requests/total").asInt()).isEqualTo(100);
    assertThat(group.at("/requests/ok").asInt()).isEqualTo(100);
    assertThat(group.at("/tokens/input").asInt()).isEqualTo(90_000);
    assertThat(group.at("/tokens/output").asInt()).isEqualTo(5000);
    assertThat(group.at("/latency_ms/ttft/mean").asDouble()).isEqualTo(250);
    assertThat(group.at("/latency_ms/itl/count").asInt()).isEqualTo(4900);
    assertThat(group.at("/latency_ms/itl/max").asDouble()).isEqualTo(20);
    assertThat(group.path("flags")).isNotEmpty().allMatch(count -> count.asInt() == 0);
  }

  private void serveRequests(int requests) {
    for (Node node : nodes) {
      for (int i = 0; i < requests; i++) {
        long arrival = System.nanoTime() - 2000 * MILLI;
        Generation generation =
            node.emitter().request("llama").tenant(node.name()).inputTokens(900).start(arrival);
        for (int token = 0; token < 50; token++) {
          generation.chunk(1, arrival + (250 + 20 * token) * MILLI);
        }
        generation.finish(Status.OK, arrival + 1230 * MILLI);
      }
    }
  }

  private void openEmitters() {
    URI url = URI.create("http://127.0.0.1:" + port);
    URI registry = url.resolve("/registry");
    String brokers = "127.0.0.1:" + kafkaPort;
    open("http", Destination.http(url, "node-key-0123456789"));
    open(
        "avro",
        Destination.kafka(brokers)
            .withRegistry(registry, Map.of("bearer.auth.token", "node-key-0123456789")));
    open("json", Destination.kafka(brokers));
  }

  private void open(String name, Destination destination) {
    Emitter emitter =
        Emitter.to(destination)
            .meters(new SimpleMeterRegistry())
            .spool(folder.resolve(name), 1 << 24)
            .closeTimeout(Duration.ofMillis(100))
            .build();
    nodes.add(new Node(name, emitter));
  }

  /** With a broker of its own, since that must go away too. */
  private TachlineProcess serve(String roles) throws IOException {
    return TachlineProcess.start(
        folder,
        "serve",
        "--roles=" + roles,
        "--config=config.yaml",
        "--port=" + port,
        "--kafka-port=" + kafkaPort);
  }
}
