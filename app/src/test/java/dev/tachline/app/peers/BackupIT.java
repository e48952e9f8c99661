package dev.tachline.app.peers;

import static dev.tachline.app.serve.Results.awaitTally;
import static dev.tachline.app.serve.Results.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of docs/backup.md, with PostgreSQL's own tools. Each request costs 1. */
@Tag("peers")
class BackupIT {
  private static final String CONFIG =
      "{prices: {rules: [{per_million: {input: 1, output: 0}}]}, kafka: {partitions: %d}}";
  private static final String MARCH = "/api/v1/invoices?month=2025-03";

  @TempDir Path folder;
  private PeerPostgres postgres;
  private JsonNode march;

  @BeforeEach
  void startPostgres() throws Exception {
    postgres = new PeerPostgres(folder);
    postgres.start();
  }

  @AfterEach
  void stopPostgres() throws Exception {
    postgres.stop();
  }

  /** Each step begins where the one before it ended. */
  @Test
  void theDatabaseIsLostAndThenKafka() throws Exception {
    aDumpIsTakenWhileTheSinkRuns();
    theRestoredDatabaseCatchesUpFromKafka();
    aNewClusterWithFewerPartitionsAddsToTheHistory();
  }

  private void aDumpIsTakenWhileTheSinkRuns() throws Exception {
    postgres.run("createdb live");
    try (TachlineProcess server = serve("live", 2)) {
      HttpCalls http = server.awaitReady();
      post(http, requests("2025-03", 0, 100));
      march = close(http, "2025-03");
      assertThat(march.at("/0/total").asText()).isEqualTo("100.00");

      post(http, requests("2025-04", 100, 600));
      postgres.run("pg_dump --format=custom --file=tachline.dump live");

      post(http, requests("2025-04", 600, 1000) + event("start", "open", "2025-04"));
      String credit = "/api/v1/credits?tenant=acme&month=2025-04&amount=5&reason=late";
      assertThat(http.post(credit, "").status()).isBetween(200, 201);
      awaitTotal(http, 1000);
      assertThat(server.terminate()).isZero();
    }
  }

  private void theRestoredDatabaseCatchesUpFromKafka() throws Exception {
    postgres.run("createdb --encoding=UTF8 --template=template0 restored");
    postgres.run("pg_restore --single-transaction --no-owner --dbname=restored tachline.dump");
    try (TachlineProcess server = serve("restored", 2)) {
      HttpCalls http = server.awaitReady();
      post(http, event("end", "open", "2025-04") + event("start", "doomed", "2025-04"));

      awaitTally(http, 1003, 0, 0);
      awaitTotal(http, 1001);
      assertThat(http.get("/metrics").body()).contains("tachline_sink_resent_requests_total 0");
      assertThat(http.get(MARCH).json().path("invoices")).isEqualTo(march);
      assertThat(http.get("/api/v1/credits").body())
          .as("what only the database held")
          .doesNotContain("late");
      assertThat(server.terminate()).isZero();
    }
  }

  private void aNewClusterWithFewerPartitionsAddsToTheHistory() throws Exception {
    Utils.delete(folder.resolve("tachline-data/kafka").toFile());
    String option;
    try (TachlineProcess server = serve("restored", 1, "--accept-loss=2025-01-01T00:00:00Z")) {
      assertThat(server.awaitExit()).isEqualTo(1);
      Matcher named = Pattern.compile("--accept-loss (20\\S+Z)\\.").matcher(server.err());
      assertThat(named.find()).as(server.err()).isTrue();
      option = "--accept-loss=" + named.group(1);
    }

    try (TachlineProcess server = serve("restored", 1, option)) {
      HttpCalls http = server.awaitReady();
      post(http, requests("2025-04", 1000, 1010));

      awaitTally(http, 1013, 0, 0);
      awaitTotal(http, 1011);
      assertThat(http.get("/api/v1/status").json().path("open_requests").asInt()).isZero();
      assertThat(http.get("/api/v1/dead-letters?fault=expired").json().findValuesAsText("reason"))
          .singleElement()
          .asString()
          .contains("tachline.requests, tachline.windows were recreated");
      assertThat(http.get(MARCH).json().path("invoices")).isEqualTo(march);
      assertThat(http.get("/api/v1/invoices?month=2025-04").body()).contains("Kafka has lost");
      JsonNode april = close(http, "2025-04").get(0);
      assertThat(april.path("number").asText()).isEqualTo("INV-000002");
      assertThat(april.path("total").asText()).isEqualTo("911.00");
    }
  }

  private TachlineProcess serve(String database, int partitions, String... options)
      throws IOException {
    Files.writeString(folder.resolve("tachline.yaml"), CONFIG.formatted(partitions));
    Stream<String> common =
        Stream.of(
            "serve",
            "--port=0",
            "--kafka-port=0",
            "--config=tachline.yaml",
            "--db=" + postgres.url(database));
    return TachlineProcess.start(
        folder, Stream.concat(common, Stream.of(options)).toArray(String[]::new));
  }

  /** It is refused for as long as the pipeline's clock is behind. */
  private static JsonNode close(HttpCalls http, String month) throws Exception {
    String route = "/api/v1/invoices/close?month=" + month;
    eventually(() -> assertThat(http.post(route, "").status()).isEqualTo(200));
    return http.get("/api/v1/invoices?month=" + month).json().path("invoices");
  }

  /** The windows and the ledger must agree. */
  private static void awaitTotal(HttpCalls http, int requests) {
    eventually(
        () -> {
          JsonNode total = http.get("/api/v1/summary?group_by=none").json().at("/groups/0");
          assertThat(total.at("/requests/total").asInt()).isEqualTo(requests);
          assertThat(total.at("/cost/amount").asText()).isEqualTo(Integer.toString(requests));
          assertThat(
                  http.get("/api/v1/usage").json().findValuesAsText("cost").stream()
                      .map(BigDecimal::new)
                      .reduce(BigDecimal.ZERO, BigDecimal::add))
              .isEqualByComparingTo(BigDecimal.valueOf(requests));
        });
  }

  private static void post(HttpCalls http, String events) throws Exception {
    assertThat(http.post("/v1/events", events).status()).isEqualTo(202);
  }

  private static String requests(String month, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(number -> event("request", "r" + number, month))
        .collect(Collectors.joining());
  }

  private static String event(String type, String id, String month) {
    return "{'type':'%s','request_id':'%s','time':'%s-02T10:00:00Z','model':'m','tenant':'acme','input_tokens':1000000,'output_tokens':0,'chunks':0}\n"
        .formatted(type, id, month)
        .replace('\'', '"');
  }
}
