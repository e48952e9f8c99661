package dev.tachline.app.released;

import static dev.tachline.app.serve.Results.awaitTally;
import static dev.tachline.app.serve.Results.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.services.Services;
import dev.tachline.app.services.TestDatabase;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** This version carries on where the first release stopped, years before and at another path. */
@Tag("slow")
class ReleasedFolderIT {
  private static final String REST =
      """
      {"type":"request","request_id":"paid","time":"2021-03-02T10:00:00Z","model":"llama"}
      {"type":"end","request_id":"lost","time":"2021-04-02T10:00:01Z","chunks":2,"output_tokens":10000}
      {"type":"tokens","request_id":"holed","index":0,"time":"2021-04-02T10:00:00.500Z"}
      {"type":"request","request_id":"again","time":"2021-04-02T10:00:00Z","model":"llama","tenant":"initech"}
      {"type":"end","request_id":"running","time":"2021-04-02T10:00:01Z","chunks":2,"output_tokens":100000}
      {"type":"end","request_id":"busy","time":"2021-04-02T10:00:01Z","chunks":2,"output_tokens":100000}
      """;

  @TempDir Path folder;

  @Test
  void aServerTakesUpTheDataFolder() throws Exception {
    Path data = Release.unpackInto(folder);
    // So that these are rebuilt from their changelogs, while the others are opened as they are.
    for (String task : List.of("0_1", "1_1", "2_0")) {
      Path state = data.resolve("streams/tachline.internal.streams").resolve(task);
      assertThat(state).isDirectory();
      Utils.delete(state.toFile());
    }
    try (TachlineProcess server =
        TachlineProcess.start(
            folder,
            "serve",
            "--port=0",
            "--kafka-port=0",
            "--data-dir=" + data,
            "--config=" + Release.file("serve.yaml"))) {
      HttpCalls http = server.awaitReady();
      assertThat(http.post("/v1/events", REST).status()).isEqualTo(202);

      // To 15 accepted and 1 rejected come a duplicate, a piece that is too late, and 4 new events.
      awaitTally(http, 19, 1, 2);
      eventually(() -> assertTotals(http));
      assertOpenRequestsAreWhole(http);
      eventually(
          () ->
              assertThat(http.get("/api/v1/alerts").json().findValuesAsText("rule"))
                  .contains("2021-06"));
      assertThat(http.get("/api/v1/invoices/closed").json().at("/invoices/0/total").asText())
          .isEqualTo("2.50");
      assertThat(http.get("/api/v1/status").json().at("/dead_letters/expired").asInt()).isZero();
      assertThat(server.terminate()).isZero();
      assertThat(server.err())
          .containsOnlyOnce("Warning")
          .contains("erased tenant")
          .doesNotContain("Error", "Exception", "removed");
    }
  }

  @Test
  void thePostgresqlDatabaseOpens() throws Exception {
    try (TestDatabase postgres = Services.shared().newDatabase(folder.resolve("postgres"))) {
      postgres.start();
      try (InputStream sql = Release.unzip(Release.file(Release.POSTGRESQL));
          Connection connection = DriverManager.getConnection(postgres.url());
          Statement statement = connection.createStatement()) {
        statement.execute(new String(sql.readAllBytes(), UTF_8));
      }

      ReleasedStore.assertIntact(postgres.url());
    }
  }

  /**
   * The erased tenant stays away, the pending window is published, and the lost request revised.
   */
  private static void assertTotals(HttpCalls http) throws Exception {
    JsonNode groups = http.get("/api/v1/summary?group_by=tenant").json().path("groups");
    assertThat(groups.findValuesAsText("tenant")).containsExactly("acme");
    assertThat(groups.at("/0/requests/ok").asInt()).isEqualTo(8);
    assertThat(groups.at("/0/requests/lost").asInt()).isZero();
    // The stored 5.4, 4 that was pending, 1.1 for the lost request, and 3 for each open one.
    assertThat(groups.at("/0/cost/amount").asText()).isEqualTo("16.5");
    assertThat(groups.at("/0/latency_ms/ttft/mean").asDouble())
        .isEqualTo((250 + 400 + 100 + 100) / 4.0);
  }

  private static void assertOpenRequestsAreWhole(HttpCalls http) {
    eventually(
        () -> {
          for (String id : List.of("running", "busy")) {
            JsonNode request = http.get("/api/v1/requests/" + id).json();
            assertThat(request.at("/flags/incomplete")).hasToString("false");
            assertThat(request.at("/timeline/0/gaps_us")).hasToString("[30000]");
          }
          assertThat(http.get("/api/v1/requests/running").json().at("/stages_ms/queue").asInt())
              .isEqualTo(7);
        });
  }
}
