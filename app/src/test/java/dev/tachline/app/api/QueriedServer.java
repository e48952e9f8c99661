package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.Main;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A real server with keys, and four requests of two tenants. */
record QueriedServer(TachlineProcess process, HttpCalls admin) {
  /** Holds the other tenant's name, so that one search finds any trace of that tenant. */
  static final String GLOBEX_ID = "globex/1 ü+%";

  private static final String CONFIG =
      """
      labels: [version]
      slos: [{name: chat, targets: {ttft: 300ms, itl: 100ms}}]
      prices:
        rules: [{per_million: {input: 1.000000000000001, output: 2}}]
      auth:
        keys:
          - {key: ops, role: admin}
          - {key: node, role: ingest}
          - {key: own, role: tenant, tenant: acme}
      """;

  private static final String EVENTS =
      """
      {"type":"request","request_id":"quick","time":"2026-03-02T10:00:01Z","model":"m","tenant":"acme","node":"n1","labels":{"version":"v1"},"ttft_us":100000,"e2e_us":140000,"gaps_us":[20000,20000],"input_tokens":1000,"output_tokens":3,"stages_us":{"queue":5000}}
      {"type":"request","request_id":"stalled","time":"2026-03-02T10:00:12Z","model":"m","tenant":"acme","node":"n1","parent_id":"p","trace_id":"t","labels":{"version":"v2"},"ttft_us":200000,"e2e_us":720000,"gaps_us":[20000,500000],"counts":[1,2,1],"input_tokens":1000,"output_tokens":4}
      {"type":"request","request_id":"failed","time":"2025-03-02T10:00:00Z","model":"m","tenant":"acme","status":"error","http_status":500,"e2e_us":1000,"input_tokens":1,"output_tokens":0}
      {"type":"request","request_id":"globex/1 ü+%","time":"2026-03-02T10:00:13Z","model":"m","tenant":"=globex()","node":"n1","ttft_us":900000,"e2e_us":900000,"input_tokens":1,"output_tokens":1}
      {"type":"request","request_id":"globex-bad"}
      """;

  /** One run of a command in this JVM. */
  record Run(int exitCode, String out, String err) {}

  static QueriedServer start(Path folder) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("config.yaml"), CONFIG);
    TachlineProcess process =
        TachlineProcess.start(
            folder, "serve", "--port", "0", "--kafka-port", "0", "--config", "config.yaml");
    try {
      QueriedServer server = new QueriedServer(process, process.awaitReady().as("ops"));
      assertThat(server.admin.post("/v1/events", EVENTS).status()).isEqualTo(202);
      server.awaitValue("/api/v1/summary?group_by=none", "/groups/0/requests/total", "4");
      server.awaitValue("/api/v1/usage?tenant==globex()", "/rows/0/requests", "1");
      server.awaitValue("/api/v1/requests?sort=e2e", "/requests/3/request_id", "failed");
      server.awaitValue("/api/v1/status", "/dead_letters/invalid", "1");
      return server;
    } catch (RuntimeException | AssertionError e) {
      process.close();
      throw e;
    }
  }

  static Run run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = Main.run(args, new PrintWriter(out), new PrintWriter(err));
    return new Run(exitCode, out.toString(), err.toString());
  }

  Run command(String... args) {
    return run(
        Stream.concat(Stream.of(args), Stream.of("--url", admin.url(), "--key", "ops"))
            .toArray(String[]::new));
  }

  JsonNode get(String target) throws IOException, InterruptedException {
    HttpCalls.Answer answer = admin.get(target);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.json();
  }

  void awaitValue(String target, String pointer, String expected) {
    await()
        .atMost(TachlineProcess.PATIENCE)
        .untilAsserted(() -> assertThat(get(target).at(pointer).asText()).isEqualTo(expected));
  }
}
