package dev.tachline.app.released;

import static dev.tachline.app.serve.Results.awaitTally;
import static dev.tachline.app.serve.Results.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.services.Services;
import dev.tachline.app.services.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Writes this version's stored formats into app/target/released. No build runs it unless it is
 * named. It needs GNU tar, pg_dump and Debian's libfaketime.
 *
 * <pre>
 * ./mvnw verify -pl app -am -Dtest=none -Dit.test=ReleaseWriter \
 *   -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false
 * </pre>
 *
 * <p>RocksDB notes the host's name in its files, so run it on one that is called localhost.
 *
 * <p>The servers believe that it is 2021. So every retention has passed when the files are new, and
 * their tests face today what they will face in any later year.
 */
class ReleaseWriter {
  private static final Instant THEN = Instant.parse("2021-06-15T12:00:00Z");
  private static final String REROUTED =
      "{\"type\":\"request\",\"request_id\":\"rerouted\",\"time\":\"2021-06-15T11:00:00Z\",\"model\":\"llama\",\"tenant\":\"acme\",\"input_tokens\":1000000,\"output_tokens\":0}";

  private final Path out = Path.of(System.getProperty("tachline.root"), "app/target/released");
  private final Duration setBack = Duration.between(THEN, Instant.now());
  private final int kafkaPort = FreePort.take();
  private final String kafka = "127.0.0.1:" + kafkaPort;
  @TempDir Path folder;

  @Test
  void write() throws Exception {
    Utils.delete(out.toFile());
    Files.createDirectories(out);
    try (TestDatabase postgres = Services.shared().newDatabase(folder.resolve("postgres"))) {
      postgres.start();
      fill(postgres.url());
      Exports.database(postgres.url(), out.resolve(Release.POSTGRESQL));
    }
    Exports.dataFolder(folder.resolve("data"), THEN, out.resolve(Release.DATA_FOLDER));
    Exports.snapshots(out.resolve(Release.RECORDS), out.resolve(Release.SNAPSHOTS));
    Exports.spool(out.resolve(Release.SPOOL));
  }

  /** One server has everything embedded, and a second copies its results into PostgreSQL. */
  private void fill(String postgres) throws Exception {
    try (TachlineProcess whole = serve("--data-dir=data", "--kafka-port=" + kafkaPort)) {
      HttpCalls first = whole.awaitReady();
      try (TachlineProcess sinks =
          serve(
              "--data-dir=sinks",
              "--roles=sinks,api",
              "--kafka=" + kafka,
              "--registry=" + first.url() + "/registry",
              "--db=" + postgres)) {
        List<HttpCalls> both = List.of(first, sinks.awaitReady());
        post(first, "/v1/events", Files.readString(Release.file("history.jsonl")));
        sendToTheWrongPartition();
        for (HttpCalls store : both) {
          settleMarch(store);
        }
        eventually(
            () -> assertThat(first.get("/api/v1/alerts").body()).contains("budget_exceeded"));

        // Its window is still open at the stop, and not so far ahead that it is published at once.
        Instant soon = Instant.now().minus(setBack).plusSeconds(25);
        String last = Files.readString(Release.file("last.jsonl"));
        post(first, "/v1/events", last.replace("SOON", soon.toString()));
        for (HttpCalls store : both) {
          awaitTally(store, 15, 0, 1);
          awaitRequests(store, 5, "tenant=acme");
        }
        eventually(() -> assertThat(first.get("/api/v1/alerts").body()).contains("p95 e2e"));
        Exports.records(kafka, out.resolve(Release.RECORDS));
        assertThat(sinks.terminate()).isZero();
      }
      assertThat(whole.terminate()).isZero();
    }
  }

  private void sendToTheWrongPartition() throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", kafka);
    try (var producer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer
          .send(
              new ProducerRecord<>("tachline.events", 1, THEN.toEpochMilli(), "rerouted", REROUTED))
          .get();
    }
  }

  private static void settleMarch(HttpCalls store) throws Exception {
    awaitRequests(store, 5, "");
    post(store, "/api/v1/credits?tenant=acme&month=2021-03&amount=0.3&reason=Outage&id=c1", "");
    post(store, "/api/v1/invoices/close?month=2021-03", "");
    post(store, "/api/v1/erase?tenant=initech&confirm=true&with_invoices=true", "");
  }

  private static void awaitRequests(HttpCalls store, int total, String filter) {
    String route = "/api/v1/summary?group_by=none&" + filter;
    eventually(
        () ->
            assertThat(store.get(route).json().at("/groups/0/requests/total").asInt())
                .isEqualTo(total));
  }

  private static void post(HttpCalls server, String route, String body) throws Exception {
    HttpCalls.Answer answer = server.post(route, body);
    assertThat(answer.status()).as(answer.body()).isBetween(200, 202);
  }

  private TachlineProcess serve(String... options) throws IOException {
    Map<String, String> environment =
        Map.of(
            "LOST", "20s",
            "LD_PRELOAD", "/usr/$LIB/faketime/libfaketime.so.1",
            "FAKETIME", "-" + setBack.toSeconds(),
            "FAKETIME_DONT_FAKE_MONOTONIC", "1",
            "FAKETIME_FORCE_MONOTONIC_FIX", "0");
    Stream<String> common =
        Stream.of("serve", "--port=0", "--config=" + Release.file("serve.yaml"));
    return TachlineProcess.java(
        folder,
        environment,
        List.of("-jar", System.getProperty("tachline.jar")),
        Stream.concat(common, Stream.of(options)).toArray(String[]::new));
  }
}
