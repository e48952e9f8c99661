package dev.tachline.app.ingest;

import static dev.tachline.app.ingest.TestGateway.header;
import static dev.tachline.app.ingest.TestGateway.line;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.TestBroker;
import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.schemas.EventHeaders;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IngestRouteIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final int LIMIT = 64 << 20;

  private static TestGateway gateway;

  @BeforeAll
  static void start() throws Exception {
    gateway = new TestGateway();
  }

  @AfterAll
  static void stop() {
    gateway.close();
  }

  @AfterEach
  void nothingElseWasPublishedAndNothingIsHeld() {
    assertThat(gateway.drain()).isEmpty();
    await().until(() -> gateway.bufferedBytes() == 0);
  }

  @Test
  void goodLinesAndBadLinesBothReachKafkaBeforeTheAnswer() throws Exception {
    JsonNode answer = expect(202, post(line("a") + "\nnot json\n" + line("b")));

    var records = gateway.drain();
    assertThat(answer.path("accepted").asInt()).isEqualTo(2);
    assertThat(answer.path("rejected").asInt()).isEqualTo(1);
    assertThat(answer.at("/errors/0/line").asInt()).isEqualTo(3);
    assertThat(gateway.events(records))
        .extracting(Event::requestId)
        .containsExactlyInAnyOrder("a", "b");
    assertThat(TestGateway.rejections(records))
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.value()).asString(UTF_8).isEqualTo("not json");
              assertThat(header(record, EventHeaders.FAULT)).isEqualTo("malformed");
              assertThat(header(record, EventHeaders.REASON))
                  .isEqualTo(answer.at("/errors/0/reason").asText());
              assertThat(header(record, EventHeaders.ORIGIN))
                  .isEqualTo("POST from 127.0.0.1, line 3");
            });
  }

  @Test
  void concurrentPostsLandOnThePartitionsOfTheirIds() {
    var posts =
        IntStream.range(0, 50)
            .mapToObj(
                i ->
                    HTTP.sendAsync(
                        post(line("r" + i)).build(), HttpResponse.BodyHandlers.ofString()))
            .toList();

    assertThat(posts).allMatch(post -> post.join().statusCode() == 202);
    assertThat(gateway.drain())
        .hasSize(50)
        .allMatch(
            record ->
                record.partition()
                    == Utils.toPositive(Utils.murmur2(record.key())) % TestGateway.PARTITIONS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"})
  void theContentTypeDoesNotMatter(String type) throws Exception {
    expect(
        202, post("[" + line("100%&a=+") + "]").header("Content-Type", type).expectContinue(true));

    assertThat(gateway.events(gateway.drain()))
        .extracting(Event::requestId)
        .containsExactly("100%&a=+");
  }

  @Test
  void gzipIsReadWithOrWithoutItsHeader() throws Exception {
    byte[] packed = gzip(line("a").getBytes(UTF_8));

    expect(202, post(packed).header("Content-Encoding", "gzip"));
    expect(202, post(packed));
    expect(415, post(packed).header("Content-Encoding", "br"));
    assertThat(gateway.drain()).hasSize(2);
  }

  @Test
  void withNothingValidTheLinesAreStillKeptAndOnlyTheFirstAreListed() throws Exception {
    JsonNode answer = expect(400, post("{}\n".repeat(250)));

    assertThat(answer.path("rejected").asInt()).isEqualTo(250);
    assertThat(answer.path("errors")).hasSize(100);
    assertThat(TestGateway.rejections(gateway.drain())).hasSize(250);
    assertThat(expect(400, post("")).path("error").asText()).contains("no events");
  }

  @Test
  void aMillionChunksTravelInPieces() throws Exception {
    JsonNode answer =
        expect(202, post(TestGateway.millionChunks(",\"ttft_us\":5,\"e2e_us\":30000000000")));

    List<RequestRecord> records = new ArrayList<>();
    gateway
        .events(gateway.drain())
        .forEach(new BatchAssembler(Policy.DEFAULT, records::add)::accept);
    assertThat(answer.path("accepted").asInt()).isEqualTo(1);
    assertThat(records)
        .singleElement()
        .satisfies(record -> assertThat(record.tokens().output()).isEqualTo(1_000_000));
  }

  @Test
  void whatCannotBeSplitIsKeptAsItsBeginning() throws Exception {
    String event = TestGateway.millionChunks("").strip();

    assertThat(expect(400, post(event)).at("/errors/0/reason").asText()).contains("ttft_us");
    assertThat(gateway.drain())
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.value()).hasSize(DeadLetter.MAX_PAYLOAD_BYTES);
              assertThat(header(record, EventHeaders.FAULT)).isEqualTo("too_large");
              assertThat(header(record, EventHeaders.SIZE))
                  .isEqualTo(Integer.toString(event.length()));
            });
  }

  @Test
  void aBodyOverTheLimitPublishesNothingHoweverItIsSent() throws Exception {
    byte[] over = padded(LIMIT + 1);
    byte[] packed = gzip(over);

    expect(413, post(over));
    expect(413, post("").POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(over))));
    expect(413, post(packed));
    assertThat(expect(413, post(gzip(packed))).path("error").asText()).contains("64 MiB");
  }

  @Test
  void aBodyAtTheLimitIsTaken() throws Exception {
    expect(202, post(padded(LIMIT)));

    assertThat(gateway.drain()).hasSize(1);
  }

  @Test
  void aDeclaredSizeIsRefusedBeforeTheBodyIsAskedFor() throws Exception {
    try (Socket socket = begin(gateway, "Content-Length: 9000000000\r\nExpect: 100-continue")) {
      assertThat(socket.getInputStream().readAllBytes())
          .asString(UTF_8)
          .startsWith("HTTP/1.1 413")
          .contains("64 MiB");
    }
  }

  @Test
  void postsShareOneBudgetAndAnAbandonedOneGivesItsShareBack() throws Exception {
    try (TestGateway small = new TestGateway(Map.of(), 1000)) {
      var next = post(padded(600)).uri(URI.create(small.url() + "/v1/events"));
      try (Socket socket = begin(small, "Content-Length: 900")) {
        socket.getOutputStream().write(padded(600));
        await().until(() -> small.bufferedBytes() == 600);

        expect(503, next);
      }
      await().until(() -> small.bufferedBytes() == 0);

      expect(202, next);
      assertThat(small.drain()).hasSize(1);
    }
  }

  @Test
  void withoutKafkaEveryPostIsToldToComeBack() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        TestGateway cutOff =
            new TestGateway(
                Map.of(
                    "bootstrap.servers",
                    "127.0.0.1:" + silent.getLocalPort(),
                    "max.block.ms",
                    "500"),
                LIMIT)) {
      HttpRequest request = post(line("a")).uri(URI.create(cutOff.url() + "/v1/events")).build();

      var posts =
          IntStream.range(0, 40)
              .mapToObj(i -> HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()))
              .toList();

      assertThat(posts)
          .allSatisfy(
              post -> {
                assertThat(post.join().statusCode()).isEqualTo(503);
                assertThat(post.join().headers().firstValue("Retry-After")).contains("2");
              });
    }
  }

  @Test
  void aPostThatTheBrokerRefusesIsNotAcceptedAndLeavesNoRejectionToRepeat() throws Exception {
    try (TestGateway strict = new TestGateway()) {
      var topic = new ConfigResource(ConfigResource.Type.TOPIC, strict.topics().events());
      var limit =
          new AlterConfigOp(new ConfigEntry("max.message.bytes", "600"), AlterConfigOp.OpType.SET);
      var admin = TestBroker.shared().admin();
      admin.incrementalAlterConfigs(Map.of(topic, List.of(limit))).all().get();
      await()
          .until(
              () ->
                  admin
                      .describeConfigs(List.of(topic))
                      .all()
                      .get()
                      .get(topic)
                      .get("max.message.bytes")
                      .value()
                      .equals("600"));
      String gaps = Arrays.toString(new Random(1).ints(5000, 0, 1_000_000).toArray());
      String body = "oops\n" + line("a").replace("}", ",\"gaps_us\":" + gaps + "}");

      expect(503, post(body).uri(URI.create(strict.url() + "/v1/events")));

      assertThat(strict.drain()).isEmpty();
    }
  }

  @Test
  void aFaultyListOfRejectionsIsRefusedWhole() throws Exception {
    String good =
        "{\"fault\":\"invalid\",\"reason\":\"why\",\"origin\":\"f:1\",\"payload\":\"eA==\"}\n";

    JsonNode answer =
        expect(
            400,
            post(good + good.replace("invalid", "expired"))
                .uri(URI.create(gateway.url() + "/v1/rejections")));

    assertThat(answer.path("error").asText()).startsWith("Line 2: fault");
  }

  private static Socket begin(TestGateway target, String headers) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), target.port());
    socket.setSoTimeout(20_000);
    socket
        .getOutputStream()
        .write(
            ("POST /v1/events HTTP/1.1\r\nHost: 127.0.0.1\r\n" + headers + "\r\n\r\n")
                .getBytes(UTF_8));
    return socket;
  }

  /** One valid event, then blank lines. */
  private static byte[] padded(int size) {
    byte[] event = line("a").getBytes(UTF_8);
    byte[] body = Arrays.copyOf(event, size);
    Arrays.fill(body, event.length, size, (byte) '\n');
    return body;
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  private static HttpRequest.Builder post(String body) {
    return post(body.getBytes(UTF_8));
  }

  private static HttpRequest.Builder post(byte[] body) {
    return HttpRequest.newBuilder(URI.create(gateway.url() + "/v1/events"))
        .timeout(Duration.ofSeconds(60))
        .POST(BodyPublishers.ofByteArray(body));
  }

  private static JsonNode expect(int status, HttpRequest.Builder request) throws Exception {
    HttpResponse<String> response =
        HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return JSON.readTree(response.body());
  }
}
