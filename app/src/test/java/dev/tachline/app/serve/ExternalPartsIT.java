package dev.tachline.app.serve;

import static dev.tachline.app.serve.Results.awaitTally;
import static dev.tachline.app.serve.Results.caseFile;
import static dev.tachline.app.serve.Results.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.TestBroker;
import dev.tachline.app.broker.EmbeddedBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} with {@code --kafka}, {@code --registry}, {@code --db} and {@code --roles}. */
@Tag("slow")
class ExternalPartsIT {
  @TempDir Path folder;
  private String sharedKafka;

  @BeforeEach
  void configure() throws IOException {
    sharedKafka = "--kafka=" + TestBroker.shared().bootstrapServers();
    Files.writeString(
        folder.resolve("config.yaml"),
        "kafka: {partitions: 2, topic_prefix: " + TestBroker.shared().freshTopics().prefix() + "}");
  }

  @Test
  void waitsForKafkaStopsWithoutItAndRefusesAnotherClustersTopics() throws Exception {
    int port = FreePort.take();
    int kafkaPort = FreePort.take();
    try (TachlineProcess server = serve("data", port, "--kafka=127.0.0.1:" + kafkaPort)) {
      server.awaitOnStderr("Waiting for Kafka at 127.0.0.1:" + kafkaPort);
      HttpCalls http = new HttpCalls("http://127.0.0.1:" + port);
      assertThat(http.get("/healthz").status()).isEqualTo(200);
      assertThat(http.get("/readyz").status()).isEqualTo(503);
      String events = Files.readString(caseFile("any-order", "events.jsonl"));
      assertThat(http.post("/v1/events", events).status()).isEqualTo(503);

      EmbeddedBroker broker = EmbeddedBroker.start(folder.resolve("broker"), kafkaPort, false);
      try (broker) {
        assertThat(server.awaitReady()).isEqualTo(http);
        assertThat(http.post("/v1/events", events).status()).isEqualTo(202);
        awaitTally(http, 6, 8, 0);
      }

      eventually(() -> assertThat(http.get("/readyz").body()).contains("Kafka does not answer."));
      assertThat(http.get("/readyz").status()).isEqualTo(503);
      assertThat(http.get("/api/v1/summary").status()).isEqualTo(200);
      assertThat(server.terminate()).isZero();
    }

    try (TachlineProcess server = serve("data", 0, sharedKafka, "--roles=sinks")) {
      assertThat(server.awaitExit()).isEqualTo(1);
      assertThat(server.err()).contains("The database sink failed: ").doesNotContain("\tat ");
    }
  }

  private TachlineProcess serve(String dataDir, int port, String... options) throws IOException {
    Stream<String> common =
        Stream.of("serve", "--config=config.yaml", "--data-dir=" + dataDir, "--port=" + port);
    return TachlineProcess.start(
        folder, Stream.concat(common, Stream.of(options)).toArray(String[]::new));
  }
}
