package dev.tachline.app.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A real server on which globex's long prompts stall acme, and both have alerts, credits, closed
 * invoices and dead letters. Whatever is globex's alone has that word in it.
 */
record TwoTenants(TachlineProcess process, HttpCalls admin, String acmeKey) {
  static final String INCIDENT = "2025-03-02T10:03:00Z";

  private static final String CONFIG =
      """
      labels: [version]
      slos:
        - {name: globex-gold, match: {tenant: globex, model: "globex-*"}}
        - {name: everyone, targets: {itl: 300ms}}
      prices:
        rules:
          - {name: globex-contract, match: {tenant: globex}, per_million: {input: 1, output: 2}}
          - per_million: {input: 2, output: 4}
      alerts:
        budgets: [{tenant: "*", monthly: 0.000001}]
      auth:
        keys:
          - {key: ops, role: admin}
          - {key: watcher, role: viewer}
          - {key: node, role: ingest}
          - {key: "%s", role: tenant, tenant: acme}
      """;

  private static final String FLEET =
      """
      duration: 6m
      models: [{name: m, nodes: 1, prefill: blocking}]
      tenants:
        - {name: acme, rate: 1, output_tokens: 60}
        - {name: globex, rate: 0.2, output_tokens: 60}
      incidents: [{cause: prefill_interference, at: 3m, tenant: globex, rate: 0.2}]
      """;

  /** Acme's request stalls while globex's is in prefill on the same node. */
  private static final String EVENTS =
      """
      {"type":"request","request_id":"stalled","time":"2025-03-05T10:00:00Z","model":"m","tenant":"acme","node":"n","parent_id":"p","ttft_us":100000,"e2e_us":2120000,"gaps_us":[20000,2000000],"input_tokens":10}
      {"type":"request","request_id":"globex-1","time":"2025-03-05T10:00:00.130Z","model":"m","tenant":"globex","node":"n","parent_id":"p","use_case":"globex-use","labels":{"version":"globex-v"},"ttft_us":1990000,"e2e_us":2000000,"gaps_us":[10000],"input_tokens":30000,"stages_us":{"prefill":1990000,"globex-stage":1}}
      {"type":"request","request_id":"globex-2","time":"2025-03-06T10:00:00Z","model":"globex-model","tenant":"globex","ttft_us":1,"e2e_us":2,"input_tokens":1}
      {"type":"request","request_id":"globex-bad"}
      """;

  private static final String LIVE =
      """
      {"type":"request","request_id":"%s-%s","time":"%s","model":"m","tenant":"%s","node":"n","ttft_us":1000,"e2e_us":901000,"gaps_us":[900000],"input_tokens":1000}
      """;

  static TwoTenants start(Path folder) throws Exception {
    String[] made = Outcome.of("key").out().split("\\s+", -1);
    Files.writeString(folder.resolve("config.yaml"), CONFIG.formatted(made[3]));
    TachlineProcess process =
        TachlineProcess.start(
            folder,
            "serve",
            "--host=0.0.0.0",
            "--port=0",
            "--kafka-port=0",
            "--config=config.yaml");
    try {
      var server = new TwoTenants(process, process.awaitReady().as("ops"), made[1]);
      server.fill(Files.writeString(folder.resolve("fleet.yaml"), FLEET));
      return server;
    } catch (Exception | AssertionError e) {
      process.close();
      throw e;
    }
  }

  private void fill(Path fleet) throws Exception {
    assertThat(admin.post("/v1/events", EVENTS).status()).isEqualTo(202);
    Outcome simulated =
        Outcome.of(
            "simulate",
            "--scenario",
            fleet,
            "--start=2025-03-02T10:00:00Z",
            "--url",
            admin.url(),
            "--key=node");
    assertThat(simulated.exitCode()).as(simulated.err()).isZero();
    await()
        .atMost(TachlineProcess.PATIENCE)
        .pollInterval(Duration.ofMillis(500))
        .untilAsserted(
            () -> {
              admin.post("/v1/events", live("acme") + live("globex"));
              assertThat(admin.get("/api/v1/alerts").body())
                  .contains("burn_rate", "Tenant globex", "Tenant acme");
              assertThat(admin.get("/api/v1/summary").body()).contains("globex-model");
            });
    for (String tenant : List.of("acme", "globex")) {
      String credit = "/api/v1/credits?month=2025-03&amount=1&tenant=%s&reason=for-%s";
      assertThat(admin.post(credit.formatted(tenant, tenant), "").status()).isBetween(200, 201);
    }
    assertThat(admin.post("/api/v1/invoices/close?month=2025-03&allow_lag=true", "").status())
        .isEqualTo(200);
  }

  private static String live(String tenant) {
    return Stream.generate(
            () -> LIVE.formatted(tenant, UUID.randomUUID(), Instant.now().minusSeconds(1), tenant))
        .limit(6)
        .collect(Collectors.joining());
  }
}
