package dev.tachline.app.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.TestBroker;
import dev.tachline.app.services.Services;
import dev.tachline.app.services.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two sink processes and an API process on one PostgreSQL server. */
@Tag("slow")
class SharedPostgresIT {
  private static final ConditionFactory PATIENTLY = await().atMost(TachlineProcess.PATIENCE);
  private static final int BATCH = 200;

  @TempDir Path folder;
  private TestDatabase database;
  private int sent;

  @BeforeEach
  void placeDatabase() {
    database = Services.shared().newDatabase(folder.resolve("postgres"));
  }

  @AfterEach
  void removeDatabase() {
    database.close();
  }

  @Test
  void aLateDatabaseAnOutageAndAKilledSinkLoseAndDoubleNothing() throws Exception {
    Files.writeString(
        folder.resolve("config.yaml"),
        "kafka: {partitions: 2, topic_prefix: " + TestBroker.shared().freshTopics().prefix() + "}");
    try (TachlineProcess front = serve("front", "ingest,streams,api");
        TachlineProcess first = serve("first", "sinks");
        TachlineProcess second = serve("second", "sinks")) {
      List<TachlineProcess> all = List.of(front, first, second);
      for (TachlineProcess process : all) {
        process.awaitOnStderr("Waiting for the database.");
      }
      database.start();
      HttpCalls http = front.awaitReady();
      first.awaitReady();
      second.awaitReady();
      send(http);
      awaitSummary(http);
      send(http);
      database.stop();

      assertThat(http.get("/api/v1/summary").status()).isEqualTo(503);
      send(http);
      second.awaitOnStderr("The sink is waiting");

      database.start();
      awaitSummary(http);
      send(http);
      first.kill();
      send(http);
      awaitSummary(http);
      for (String table :
          List.of(
              "count(*) FROM requests",
              "sum(requests) FROM usage_ledger",
              "sum(requests) FROM fleet_windows",
              "sum(requests) FROM node_minutes",
              "sum(requests) FROM tenant_days")) {
        PATIENTLY.untilAsserted(
            () -> assertThat(number("SELECT " + table)).as(table).isEqualTo(sent));
      }
      database.stop();
      for (TachlineProcess process : all) {
        assertThat(process.err()).doesNotContain(TestDatabase.PASSWORD);
      }
    }
    for (String dataDir : List.of("front", "first", "second")) {
      assertThat(folder.resolve(dataDir).resolve("diagnostics.log"))
          .content()
          .doesNotContain(TestDatabase.PASSWORD);
    }
  }

  private TachlineProcess serve(String dataDir, String roles) throws IOException {
    return TachlineProcess.start(
        folder,
        "serve",
        "--config=config.yaml",
        "--data-dir=" + dataDir,
        "--port=0",
        "--db=" + database.url(),
        "--registry=" + Services.shared().registry(),
        "--kafka=" + TestBroker.shared().bootstrapServers(),
        "--roles=" + roles);
  }

  private void send(HttpCalls http) throws IOException, InterruptedException {
    StringBuilder events = new StringBuilder();
    for (int i = 0; i < BATCH; i++, sent++) {
      events.append(
          """
          {"type":"request","request_id":"r%d","time":%d,"model":"m","tenant":"t\\u0000%d","ttft_us":5,"e2e_us":9}
          """
              .formatted(sent, 1_772_445_600 + 400 * i, i % 7));
    }
    assertThat(http.post("/v1/events", events.toString()).status()).isEqualTo(202);
  }

  private void awaitSummary(HttpCalls http) {
    PATIENTLY.untilAsserted(
        () -> {
          JsonNode summary = http.get("/api/v1/summary?group_by=none").json();
          assertThat(summary.at("/groups/0/requests/total").asInt()).isEqualTo(sent);
        });
  }

  private long number(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(database.url());
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      result.next();
      return result.getLong(1);
    }
  }
}
