package dev.tachline.app.serve;

import static dev.tachline.app.serve.Results.awaitSummaryOf;
import static dev.tachline.app.serve.Results.awaitTally;
import static dev.tachline.app.serve.Results.caseFile;
import static dev.tachline.app.serve.Results.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.Backups;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.RealData;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} with every part embedded, as a user runs it. */
class EmbeddedServeIT {
  @TempDir Path folder;

  @Test
  void answersForWhatItWasSentAndKeepsItThroughABackup() throws Exception {
    Path events = caseFile("billing", "events.jsonl");
    try (TachlineProcess server = serve(caseFile("billing", "config.yaml"))) {
      HttpCalls http = server.awaitReady();
      assertThat(http.get("/readyz").status()).isEqualTo(200);
      assertThat(http.get("/api/v1/summary").json().path("groups")).isEmpty();
      assertThat(http.get("/registry/subjects").body()).contains("tachline.events-value");

      send(events, http);
      awaitSummaryOf("billing", http);
      assertThat(http.post("/v1/events", Files.readString(events) + "{oops\n").status())
          .isEqualTo(202);
      awaitTally(http, 11, 11, 1);

      JsonNode status = http.get("/api/v1/status").json();
      assertThat(status.path("state").asText()).isEqualTo("ready");
      assertThat(status.path("freshness_seconds").isNumber()).isTrue();
      eventually(
          () ->
              assertThat(http.get("/api/v1/status").json().at("/dead_letters/malformed").asInt())
                  .isEqualTo(1));
      assertThat(http.get("/metrics").body())
          .contains("tachline_events_total{outcome=\"duplicate\"} 11")
          .contains("jvm_memory_used_bytes", "kafka_stream_", "tachline_topology_lag_records");

      String port = Integer.toString(URI.create(http.url()).getPort());
      assertRefused("Port " + port + " is in use.", "--port", port, "--data-dir", "other");
      assertRefused("is locked by another Tachline.", "--port", "0");

      assertThat(server.terminate()).isZero();
      assertThat(server.out()).isEmpty();
      assertThat(server.err())
          .doesNotContain("Warning", "Error", "Exception")
          .endsWith("Stopped.\n");
    }

    Path restored =
        Backups.restore(Backups.take(folder.resolve("tachline-data")), folder.resolve("elsewhere"));
    String withKeys =
        Files.readString(caseFile("billing", "config.yaml"))
            + "auth: {keys: [{key: ops, role: admin}, {key: own, role: tenant, tenant: contract}]}";
    Path config = Files.writeString(folder.resolve("keys.yaml"), withKeys);
    try (TachlineProcess server = serve(config, restored)) {
      HttpCalls http = server.awaitReady().as("ops");
      post(http, Files.readString(events));
      awaitTally(http, 11, 22, 1);
      awaitSummaryOf("billing", http);

      assertThat(http.as(null).get("/api/v1/summary").status()).isEqualTo(401);
      assertThat(http.as("own").get("/api/v1/summary").json().findValuesAsText("tenant"))
          .containsOnly("contract");
    }
  }

  @Test
  @Tag("slow")
  void losesAndDoublesNothingWhenKilledOrStoppedEarly() throws Exception {
    Path config = Files.writeString(folder.resolve("config.yaml"), "labels: []\n");
    try (TachlineProcess server = serve(config)) {
      Path brokerLog = folder.resolve("tachline-data/kafka/log");
      eventually(() -> assertThat(brokerLog).exists());
      server.kill();
    }
    try (TachlineProcess server = serve(config)) {
      server.awaitOnStderr("Starting");
      assertThat(server.terminate()).isZero();
      assertThat(server.err()).doesNotContain("Warning", "Error", "Exception");
    }

    try (TachlineProcess server = serve(config)) {
      HttpCalls http = server.awaitReady();
      post(http, firstHalves(0, 2000));
      post(http, secondHalves(0, 500));
      awaitTally(http, 5000, 0, 0);
      // Kafka has these, and the topology is somewhere in the middle of them.
      post(http, secondHalves(500, 1000) + firstHalves(2000, 3000));
      server.kill();
    }

    try (TachlineProcess server = serve(config)) {
      HttpCalls http = server.awaitReady();
      // The first 1,000 are sent again, as by a sender that is unsure what arrived.
      post(http, secondHalves(0, 3000));
      awaitTally(http, 12_000, 2000, 0);
      eventually(
          () -> {
            JsonNode all = http.get("/api/v1/summary?group_by=none").json().at("/groups/0");
            assertThat(all.at("/requests/total").asInt()).isEqualTo(3000);
            assertThat(all.at("/requests/ok").asInt()).isEqualTo(3000);
            assertThat(all.at("/flags/incomplete").asInt()).isZero();
            assertThat(all.at("/tokens/output").asInt()).isEqualTo(4 * 3000);
            assertThat(all.at("/latency_ms/itl/count").asInt()).isEqualTo(3 * 3000);
            assertThat(all.at("/latency_ms/itl/mean").asDouble()).isEqualTo((10 + 20 + 30) / 3.0);
          });
    }
  }

  @Test
  @Tag("real-data")
  void givesTheFiguresOfARealRunOnAnH100() throws Exception {
    Path run = RealData.file("vllm/h100-16qps.json.gz");
    try (TachlineProcess server =
        TachlineProcess.start(folder, "serve", "--port", "0", "--kafka-port", "0")) {
      HttpCalls http = server.awaitReady();
      send(run, http);

      String summary = "/api/v1/summary";
      eventually(
          () ->
              assertThat(http.get(summary).json().at("/groups/0/requests/total").asInt())
                  .isEqualTo(1000));
      JsonNode latency = http.get(summary).json().at("/groups/0/latency_ms");
      assertThat(latency.at("/itl/p99").asDouble()).isCloseTo(290.8, withinPercentage(0.3));
      assertThat(latency.at("/ttft/p99").asDouble()).isCloseTo(10_040.9, withinPercentage(0.3));
      assertThat(latency.at("/ttft/count").asInt()).isEqualTo(621);
    }
  }

  /** On other ports each time. */
  private TachlineProcess serve(Path config, Path dataDir) throws IOException {
    String kafkaPort = "--kafka-port=" + FreePort.take();
    return TachlineProcess.start(
        folder, "serve", "--port=0", kafkaPort, "--config=" + config, "--data-dir=" + dataDir);
  }

  private TachlineProcess serve(Path config) throws IOException {
    return serve(config, Path.of("tachline-data"));
  }

  private void send(Path file, HttpCalls http) throws Exception {
    try (TachlineProcess send =
        TachlineProcess.start(folder, "send", file.toString(), "--url", http.url())) {
      assertThat(send.awaitExit()).as(send.err()).isZero();
    }
  }

  private void assertRefused(String reason, String... options) throws Exception {
    String[] args = new String[options.length + 1];
    args[0] = "serve";
    System.arraycopy(options, 0, args, 1, options.length);
    try (TachlineProcess second = TachlineProcess.start(folder, args)) {
      assertThat(second.awaitExit()).isEqualTo(1);
      assertThat(second.err()).contains(reason).hasLineCount(1);
    }
  }

  private static void post(HttpCalls http, String events) throws Exception {
    assertThat(http.post("/v1/events", events).status()).isEqualTo(202);
  }

  private static String firstHalves(int from, int to) {
    return forEachRequest(
        from,
        to,
        """
        {"type":"start","request_id":"ID","time":"2025-03-02T10:00:00Z","model":"m"}
        {"type":"tokens","request_id":"ID","index":0,"time":"2025-03-02T10:00:01Z","gaps_us":[10000]}
        """);
  }

  private static String secondHalves(int from, int to) {
    return forEachRequest(
        from,
        to,
        """
        {"type":"tokens","request_id":"ID","index":2,"time":"2025-03-02T10:00:01.030Z","gaps_us":[30000]}
        {"type":"end","request_id":"ID","time":"2025-03-02T10:00:01.060Z","chunks":4}
        """);
  }

  private static String forEachRequest(int from, int to, String template) {
    StringBuilder events = new StringBuilder();
    for (int request = from; request < to; request++) {
      events.append(template.replace("ID", "r" + request));
    }
    return events.toString();
  }
}
