package dev.tachline.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command with no cluster, beside a server that has every other role. */
class LocalRunIT {
  private static final String DATA_DIR = "100% (my) data";
  private static final int LOST_SECONDS = 30;
  private static final String CONFIG =
      """
      window: 1s
      timeouts: {lost: %ds}
      prices: {rules: [{per_million: {input: 2, output: 10}}]}
      """
          .formatted(LOST_SECONDS);

  @TempDir Path dir;
  private final int port = FreePort.take();
  private final int kafkaPort = FreePort.take();
  private final List<TachlineProcess> processes = new ArrayList<>();

  @AfterEach
  void killAll() {
    processes.forEach(TachlineProcess::kill);
  }

  @Test
  void itResumesAfterAKillAnOutageAndAStopWithNothingLostOrDoubled() throws Exception {
    Files.writeString(dir.resolve("tachline.yaml"), CONFIG);
    TachlineProcess server = serve();
    TachlineProcess job = job();
    HttpCalls api = server.awaitReady();
    HttpCalls flink = job.awaitReady();
    assertThat(flink.url()).startsWith("http://127.0.0.1:");
    post(api, request("first"), start("across-the-kill"));
    eventually(() -> assertThat(tally(api)).containsExactly(2L, 0L));
    post(api, request("in-flight"));

    job.kill();
    job = job();
    post(api, request("first"), end("across-the-kill"), start("across-the-outage"));
    eventually(() -> assertThat(tally(api)).containsExactly(5L, 1L));
    assertThat(job.err()).contains("Resuming from").contains("chk-");

    assertThat(server.terminate()).isZero();
    Instant longEnough = Instant.now().plusSeconds(LOST_SECONDS);
    TachlineProcess second = job();
    assertThat(second.awaitExit()).isEqualTo(1);
    assertThat(second.err()).contains("in use by another job");
    eventually(() -> assertThat(Instant.now()).isAfter(longEnough));
    serve().awaitReady();
    post(api, end("across-the-outage"));
    eventually(() -> assertThat(tally(api)).containsExactly(6L, 1L));

    assertThat(job.terminate()).isZero();
    assertThat(job.err()).contains("Stopped with the savepoint");
    assertThat(job.out()).isEmpty();
    post(api, request("in-flight"), request("last"));
    job().awaitReady();

    eventually(
        () -> {
          assertThat(tally(api)).containsExactly(7L, 2L);
          JsonNode all = api.get("/api/v1/summary?group_by=none").json().at("/groups/0");
          assertThat(all.at("/requests/total").asInt()).isEqualTo(5);
          assertThat(all.at("/requests/ok").asInt()).isEqualTo(5);
          assertThat(all.at("/cost/amount").asText()).isEqualTo("0.015");
        });
    assertThat(api.get("/api/v1/requests/across-the-outage").json().findValue("revision").asInt(-1))
        .isZero();
    eventually(
        () -> {
          try (Stream<Path> runs =
              Files.list(dir.resolve(DATA_DIR + "/flink-tachline/checkpoints"))) {
            assertThat(runs).hasSize(1);
          }
        });
  }

  private TachlineProcess serve() throws IOException {
    return kept(
        TachlineProcess.start(
            dir,
            "serve",
            "--roles=ingest,sinks,api",
            "--config=tachline.yaml",
            "--port=" + port,
            "--kafka-port=" + kafkaPort));
  }

  private TachlineProcess job() throws IOException {
    return kept(
        TachlineProcess.java(
            dir,
            Map.of(),
            List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()),
            "--config=tachline.yaml",
            "--kafka=127.0.0.1:" + kafkaPort,
            "--registry=http://127.0.0.1:" + port + "/registry",
            "--data-dir=" + DATA_DIR,
            "--checkpoint-interval=500ms"));
  }

  private TachlineProcess kept(TachlineProcess process) {
    processes.add(process);
    return process;
  }

  private static void post(HttpCalls api, String... events) throws Exception {
    assertThat(api.post("/v1/events", String.join("\n", events)).status()).isEqualTo(202);
  }

  /** Accepted and duplicate. */
  private static List<Long> tally(HttpCalls api) throws Exception {
    JsonNode events = api.get("/api/v1/status").json().path("events");
    return List.of(events.path("accepted").asLong(), events.path("duplicate").asLong());
  }

  private static String request(String id) {
    return event("request", id);
  }

  private static String start(String id) {
    return event("start", id);
  }

  private static String end(String id) {
    return event("end", id);
  }

  /** Each request costs 0.003. */
  private static String event(String type, String id) {
    return new ObjectMapper()
        .createObjectNode()
        .put("type", type)
        .put("request_id", id)
        .put("time", "2026-03-02T10:00:00Z")
        .put("model", "llama")
        .put("chunks", 0)
        .put("input_tokens", 1000)
        .put("output_tokens", 100)
        .toString();
  }

  private static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(assertion);
  }
}
