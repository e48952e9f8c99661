package dev.tachline.app.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.TestBroker;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two sink processes and an API process on one PostgreSQL server. */
@Tag("slow")
class SharedPostgresIT {
  private static final ConditionFactory PATIENTLY = await().atMost(TachlineProcess.PATIENCE);
  private static final String PASSWORD = "hunter2";
  private static final int BATCH = 200;

  @TempDir Path folder;
  private final int databasePort = FreePort.take();
  private final String url =
      "jdbc:postgresql://127.0.0.1:"
          + databasePort
          + "/postgres?user=postgres&password="
          + PASSWORD;
  private int sent;

  @Test
  void aLateDatabaseAnOutageAndAKilledSinkLoseAndDoubleNothing() throws Exception {
    Files.writeString(
        folder.resolve("config.yaml"),
        "kafka: {partitions: 2, topic_prefix: " + TestBroker.shared().freshTopics().prefix() + "}");
    int port = FreePort.take();
    String registry = "--registry=http://127.0.0.1:" + port + "/registry";
    try (TachlineProcess front = serve("front", "--port=" + port, "--roles=ingest,streams,api");
        TachlineProcess first = serve("first", "--port=0", registry, "--roles=sinks");
        TachlineProcess second = serve("second", "--port=0", registry, "--roles=sinks")) {
      List<TachlineProcess> all = List.of(front, first, second);
      for (TachlineProcess process : all) {
        process.awaitOnStderr("Waiting for the database.");
      }
      HttpCalls http;
      EmbeddedPostgres database = startDatabase();
      try (database) {
        http = front.awaitReady();
        first.awaitReady();
        second.awaitReady();
        send(http);
        awaitSummary(http);
        send(http);
      }

      assertThat(http.get("/api/v1/summary").status()).isEqualTo(503);
      send(http);
      second.awaitOnStderr("The sink is waiting");

      EmbeddedPostgres restarted = startDatabase();
      try (restarted) {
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
      }
      for (TachlineProcess process : all) {
        assertThat(process.err()).doesNotContain(PASSWORD);
      }
    }
    for (String dataDir : List.of("front", "first", "second")) {
      assertThat(folder.resolve(dataDir).resolve("diagnostics.log"))
          .content()
          .doesNotContain(PASSWORD);
    }
  }

  private EmbeddedPostgres startDatabase() throws IOException {
    return EmbeddedPostgres.builder()
        .setPort(databasePort)
        .setDataDirectory(folder.resolve("postgres"))
        .setCleanDataDirectory(false)
        .setPGStartupWait(TachlineProcess.PATIENCE)
        .start();
  }

  private TachlineProcess serve(String dataDir, String... options) throws IOException {
    Stream<String> common =
        Stream.of(
            "serve",
            "--config=config.yaml",
            "--data-dir=" + dataDir,
            "--db=" + url,
            "--kafka=" + TestBroker.shared().bootstrapServers());
    return TachlineProcess.start(
        folder, Stream.concat(common, Stream.of(options)).toArray(String[]::new));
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
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      result.next();
      return result.getLong(1);
    }
  }
}
