package dev.tachline.app.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.services.Services;
import dev.tachline.app.services.TestDatabase;
import dev.tachline.app.simulate.CommandRun;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StoredExplainIT {
  private static final String AT = "2026-01-01T00:02:00Z";

  @TempDir Path folder;

  @Test
  void fromDuckDb() throws Exception {
    explainsWhatTheSimulatorSentAndKeepsTenantsApart("jdbc:duckdb:" + folder.resolve("a.duckdb"));
  }

  @Test
  void fromPostgreSql() throws Exception {
    try (TestDatabase database = Services.shared().newDatabase(folder.resolve("postgres"))) {
      database.start();
      explainsWhatTheSimulatorSentAndKeepsTenantsApart(database.url());
    }
  }

  private void explainsWhatTheSimulatorSentAndKeepsTenantsApart(String db) throws Exception {
    Path config =
        Files.writeString(
            folder.resolve("config.yaml"),
            "auth: {keys: [{key: ops, role: admin}, {key: own, role: tenant, tenant: acme}]}");
    Path scenario =
        Files.writeString(
            folder.resolve("scenario.yaml"),
            "{duration: 4m, incidents: [{cause: prefill_interference, at: 2m, tenant: globex}]}");
    try (var server =
        TachlineProcess.start(
            folder,
            "serve",
            "--port",
            "0",
            "--kafka-port=" + FreePort.take(),
            "--db=" + db,
            "--config",
            config.toString())) {
      HttpCalls http = server.awaitReady().as("ops");
      assertThat(http.get("/api/v1/explain?compare=labels.version=v1,v2").json().path("compared"))
          .isEmpty();

      CommandRun sent =
          CommandRun.of(
              "simulate",
              "--scenario",
              scenario,
              "--start",
              "2026-01-01T00:00:00Z",
              "--url",
              http.url(),
              "--key",
              "ops");
      assertThat(sent.exitCode()).as(sent.err()).isZero();
      int requests =
          Integer.parseInt(
              sent.err()
                  .replaceFirst("(?s).*Simulated ([\\d,]+) requests.*", "$1")
                  .replace(",", ""));
      await()
          .atMost(TachlineProcess.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(
                          http.get("/api/v1/summary?group_by=none")
                              .json()
                              .at("/groups/0/requests/total")
                              .asInt())
                      .isEqualTo(requests));

      JsonNode top =
          CommandRun.of("explain", "--url", http.url(), "--key", "ops", "--at", AT, "--json")
              .json()
              .at("/findings/0");
      assertThat(top.path("cause").asText()).isEqualTo("prefill_interference");
      assertThat(top.path("tenant").asText()).isEqualTo("globex");
      assertThat(
              http.get("/api/v1/explain?from=" + AT + "&to=2026-01-01T00:04:00Z")
                  .json()
                  .at("/findings/0/tenant")
                  .asText())
          .isEqualTo("globex");
      assertThat(
              http.get("/api/v1/explain?compare=node=llama-70b-1")
                  .json()
                  .at("/compared/0/model")
                  .asText())
          .isEqualTo("llama-70b");
      assertThat(http.get("/api/v1/explain").status()).isEqualTo(400);

      HttpCalls tenant = http.as("own");
      assertThat(tenant.get("/api/v1/explain?at=" + AT).body())
          .contains("prefill_interference")
          .doesNotContain("globex", "initech");
      assertThat(tenant.get("/api/v1/explain?at=" + AT + "&tenant=globex").status()).isEqualTo(403);
      assertThat(tenant.get("/api/v1/explain?compare=tenant=acme,globex").status()).isEqualTo(403);
    }
  }
}
