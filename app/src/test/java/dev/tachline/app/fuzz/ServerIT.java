package dev.tachline.app.fuzz;

import static dev.tachline.app.fuzz.EventTargets.sound;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.core.event.Event;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One whole server with a small heap, which takes every kind of bad input and goes on counting. */
@Tag("slow")
class ServerIT {
  private static final String HEAP = System.getProperty("fuzz.heap", "192m");
  private static final String PROTOBUF = "application/x-protobuf";
  private static final long TWO_BILLION = 2_000_000_000;

  private static TachlineProcess process;
  private static HttpCalls api;
  private static Poster poster;
  private static int kafkaPort;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    kafkaPort = FreePort.take();
    String policy = new String(Seeds.file("policy.yaml"), UTF_8);
    Files.writeString(
        folder.resolve("c.yaml"), policy.replace("9s", "1s").replace("6s", "1s") + "window: 1s\n");
    List<String> args =
        new ArrayList<>(
            List.of("serve", "--port=0", "--kafka-port=" + kafkaPort, "--config=c.yaml"));
    Optional.ofNullable(System.getProperty("fuzz.db")).ifPresent(url -> args.add("--db=" + url));
    process = SmallHeapIT.start(HEAP, folder, args.toArray(String[]::new));
    // A small heap starts slowly on a busy machine.
    await().atMost(Duration.ofMinutes(5)).until(() -> process.err().contains("ready at"));
    api = process.awaitReady();
    poster = new Poster(api.url());
  }

  @AfterAll
  static void stop() {
    process.close();
  }

  @AfterEach
  void stillServes() throws Exception {
    assertThat(process.err()).doesNotContain("OutOfMemory", "out of memory");
    assertThat(api.get("/readyz").status()).as(process.err()).isEqualTo(200);
  }

  @Test
  void postedBombsAreRefusedByName() throws Exception {
    for (String path : List.of("/v1/events", "/v1/traces")) {
      assertAnswer(poster.post(path, Bombs.between("", " ", 1024, "")), 413, "limit of 64 MiB");
      assertAnswer(poster.post(path, Bombs.nested()), 413, "limit of 64 MiB");
      assertAnswer(poster.post(path, Bombs.endlessHeader()), 400, "gzip data");
    }
    assertAnswer(
        poster.post("/v1/events", Bombs.between(sound("p1"), "x", 32, "\n" + sound("p2"))),
        202,
        "The limit is 16777216");
    assertAnswer(
        poster.post("/v1/events", (Bombs.farPositions() + sound("p3")).getBytes(UTF_8)),
        202,
        "index (2000000000)",
        "chunks (2000000000)");
    byte[] claim = Seeds.joined(new byte[] {0x0A}, ByteMutations.varint(TWO_BILLION));
    assertAnswer(poster.post("/v1/traces", PROTOBUF, claim), 400, "claims 2000000000 bytes");
    assertAnswer(poster.post("/v1/traces", PROTOBUF, Bombs.crowdedSpan()), 200);
    assertAnswer(
        poster.post("/v1/traces", PROTOBUF, Bombs.rejectedSpans(3000)),
        200,
        "labels has 120 entries");
    assertAnswer(poster.post("/v1/traces", PROTOBUF, Bombs.rejectedSpans(40_000)), 413, "heap");

    for (String id : List.of("p1", "p2", "p3")) {
      awaitBody("/api/v1/requests/" + id, "\"status\":\"ok\"");
    }
  }

  @Test
  void claimedLengthsOnTopicsBecomeDeadLetters() throws Exception {
    WireFormat wire =
        WireFormat.connect(
            HttpSchemaRegistry.create(URI.create(api.url() + "/registry"), Map.of()),
            Topics.DEFAULT);
    byte[] id = Arrays.copyOf(wire.encodeEvent(new Event.Heartbeat(0)), 5);
    long time = Seeds.NOW_MICROS;
    String events = Topics.DEFAULT.events();
    Map<String, Object> settings = Map.of("bootstrap.servers", "127.0.0.1:" + kafkaPort);
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      // An id of one character, the time, the index, and then the gaps.
      for (byte[] value :
          List.of(
              Bombs.avroEvent(id, TWO_BILLION + 1),
              Bombs.avroEvent(id, 1, 49, 0, time, 1, 0, 1, TWO_BILLION + 2),
              Seeds.joined(Bombs.avroEvent(id, 1, 49, 0, time, 1, TWO_BILLION + 3), new byte[25]),
              sound("k1").getBytes(UTF_8))) {
        producer.send(new ProducerRecord<>(events, 0, null, value)).get();
      }
      producer
          .send(new ProducerRecord<>(Topics.DEFAULT.windows(), windowThatClaimsBins(wire)))
          .get();
    }

    awaitBody("/api/v1/requests/k1", "\"status\":\"ok\"");
    awaitBody(
        "/api/v1/dead-letters?reason=200000000",
        "claims a length of 2000000001",
        "claims a length of 2000000002",
        "index (2000000003)");
    awaitBody("/api/v1/dead-letters?reason=sketch", "claims more bins than it holds");
  }

  @Test
  void noAcceptedEventStopsTheTopologyOrTheSinkAndNoQueryFails() throws Exception {
    Random random = new Random(FuzzTest.SEED);
    Target lines = EventTargets.json();
    long accepted = 0;
    for (int post = 0; post < 2 + FuzzTest.SECONDS / 2; post++) {
      var body = new ByteArrayOutputStream();
      for (int request = 0; request < 200; request++) {
        for (byte[] seed : lines.seeds()) {
          byte[] line = random.nextInt(3) == 0 ? seed : TextMutations.any(seed, seed, random);
          String ids = "\"request_id\":\"" + post + "-" + request;
          body.writeBytes(
              (new String(line, ISO_8859_1).replace("\"request_id\":\"", ids) + "\n")
                  .getBytes(ISO_8859_1));
        }
      }
      HttpResponse<String> answer = poster.post("/v1/events", body.toByteArray());
      assertAnswer(answer, 202);
      accepted += new ObjectMapper().readTree(answer.body()).path("accepted").asLong();
    }
    assertThat(accepted).isGreaterThan(1000);
    awaitBody("/api/v1/status", "\"open_requests\":0,", "\"streams_records\":0,");
    api.post("/v1/events", sound("sentinel").replace("\"m\"", "\"last\""));
    awaitBody("/api/v1/summary?model=last", "\"total\":1,");
    awaitBody("/api/v1/usage?model=last", "\"requests\":1,");
    awaitBody("/api/v1/requests/sentinel", "\"status\":\"ok\"");

    assertThat(new QueryFuzz(api).run(random, 200 + 40 * FuzzTest.SECONDS))
        .as(process.err())
        .isEmpty();
  }

  /** The sketch of one sample ends in its list of bins, which is given another length. */
  private static byte[] windowThatClaimsBins(WireFormat wire) {
    var sketch = new Distribution();
    sketch.add(2000);
    var summary = new Summary();
    summary.mergeStage("queue", sketch);
    var key =
        new WindowKey(
            0, 1_000_000, WindowKey.Scope.TENANT, "m", "t", null, null, Map.of(), "default");
    byte[] value = wire.windows().encode(new WindowPart("w", false, key, summary));
    byte[] sound = sketch.encode();
    byte[] claim = Seeds.joined(Arrays.copyOf(sound, 34), ByteMutations.varint(TWO_BILLION));
    return Seeds.joined(
        Arrays.copyOf(value, value.length - sound.length - 2),
        ByteMutations.zigzag(claim.length),
        claim,
        new byte[1]);
  }

  private static void assertAnswer(HttpResponse<String> answer, int status, String... words) {
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
    Stream.of(words).forEach(word -> assertThat(answer.body()).contains(word));
  }

  private static void awaitBody(String path, String... words) {
    await()
        .atMost(TachlineProcess.PATIENCE)
        .untilAsserted(() -> assertThat(api.get(path).body()).as(process.err()).contains(words));
  }
}
