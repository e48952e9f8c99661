package dev.tachline.app.billing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.TestBroker;
import dev.tachline.app.access.Outcome;
import dev.tachline.app.services.Services;
import dev.tachline.app.services.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Erases through a process that runs only the API, while another one stores what comes in. */
@Tag("slow")
class ErasingIT {
  private static final String GONE = "globex's 100% *";
  private static final String CONFIG =
      """
      kafka: {topic_prefix: %s, partitions: 1}
      window: 1s
      prices: {rules: [{per_million: {input: 2, output: 4}}]}
      alerts: {budgets: [{tenant: "*", monthly: 0.000001}]}
      auth: {keys: [{key: ops, role: admin}, {key: watcher, role: viewer}]}
      """;
  private static final String REQUEST =
      """
      {"type":"request","request_id":"%s","time":"%s","model":"m","tenant":"%s","node":"n","ttft_us":1000,"e2e_us":2000,"input_tokens":500000,"output_tokens":0}
      """;
  private static final List<String> PAGES =
      List.of(
          "summary",
          "series?group_by=tenant",
          "requests",
          "usage",
          "invoices",
          "report",
          "alerts",
          "export/requests",
          "export/usage");

  @TempDir Path folder;

  @Test
  void theTenantGoesFromEveryProcessAndStaysGone() throws Exception {
    Files.writeString(
        folder.resolve("config.yaml"),
        CONFIG.formatted(TestBroker.shared().freshTopics().prefix()));
    try (TestDatabase database = Services.shared().newDatabase(folder.resolve("postgres"))) {
      database.start();
      try (TachlineProcess first = serve(database, "ingest,streams,sinks");
          TachlineProcess second = serve(database, "api")) {
        HttpCalls pipeline = first.awaitReady().as("ops");
        HttpCalls api = second.awaitReady().as("ops");
        pipeline.post(
            "/v1/events",
            request("a1", "acme") + request("g1", GONE) + unfinished("g2") + rejected());
        soon(
            () -> {
              for (String page : PAGES) {
                assertThat(api.get("/api/v1/" + page).body()).as(page).contains("globex", "acme");
              }
              assertThat(pipeline.get("/metrics").body()).contains("globex");
              assertThat(api.get("/api/v1/dead-letters").json().get("dead_letters")).hasSize(1);
            });
        String others = api.get("/api/v1/usage?tenant=acme").body();

        assertThat(erase(api).out()).contains("Would erase " + GONE, "1 request, 1 USD");
        assertThat(erase(api, "--confirm").err()).contains("Nothing was erased");
        assertThat(erase(api.as("watcher"), "--confirm", "--allow-unbilled").err()).contains("403");
        assertThat(api.get("/api/v1/requests/g1").status()).isEqualTo(200);
        assertThat(erase(api, "--confirm", "--allow-unbilled").exitCode()).isZero();
        assertThat(api.get("/api/v1/alerts").body()).doesNotContain("globex");

        pipeline.post("/v1/events", end("g2") + request("g3", GONE) + rejected());
        soon(
            () -> {
              assertThat(erase(api).out()).containsPattern("Dropped since +2 requests");
              assertThat(
                      api.get("/api/v1/summary?group_by=none")
                          .json()
                          .at("/groups/0/requests/total")
                          .asInt())
                  .isEqualTo(4);
              assertThat(api.get("/api/v1/status").json().at("/events/rejected").asInt())
                  .isEqualTo(2);
              assertThat(pipeline.get("/metrics").body()).contains("acme").doesNotContain("globex");
            });
        for (String page : PAGES) {
          assertThat(api.get("/api/v1/" + page).body())
              .as(page)
              .contains("acme")
              .doesNotContain("globex");
        }
        assertThat(api.get("/api/v1/dead-letters").json().get("dead_letters")).isEmpty();
        assertThat(api.get("/api/v1/usage?tenant=acme").body()).isEqualTo(others);
        assertThat(first.err() + second.err()).doesNotContain("globex");
        try (Connection connection = DriverManager.getConnection(database.url());
            Statement sql = connection.createStatement()) {
          sql.execute("VACUUM (FULL, ANALYZE)");
          assertThat(
                  sql.executeQuery("SELECT 1 FROM pg_stats s WHERE s::text LIKE '%globex%'").next())
              .isFalse();
        }
      }
    }
  }

  private TachlineProcess serve(TestDatabase database, String roles) throws IOException {
    return TachlineProcess.start(
        folder,
        "serve",
        "--port=0",
        "--config=config.yaml",
        "--roles=" + roles,
        "--data-dir=" + roles.replace(',', '-'),
        "--kafka=" + TestBroker.shared().bootstrapServers(),
        "--registry=" + Services.shared().registry(),
        "--db=" + database.url());
  }

  private static Outcome erase(HttpCalls server, String... options) {
    return Outcome.of(
        Stream.concat(
                Stream.of("erase", "--tenant", GONE, "--url", server.url(), "--key", server.key()),
                Stream.of(options))
            .toArray());
  }

  private static String request(String id, String tenant) {
    return REQUEST.formatted(id, Instant.now(), tenant);
  }

  private static String unfinished(String id) {
    return request(id, GONE).replace("\"request\"", "\"start\"");
  }

  private static String end(String id) {
    return "{\"type\":\"end\",\"request_id\":\"%s\",\"time\":\"%s\",\"chunks\":0}\n"
        .formatted(id, Instant.now());
  }

  private static String rejected() {
    return request("bad", GONE).replace("500000", "-1");
  }

  private static void soon(ThrowingRunnable assertions) {
    await()
        .atMost(TachlineProcess.PATIENCE)
        .pollInterval(Duration.ofMillis(300))
        .untilAsserted(assertions);
  }
}
