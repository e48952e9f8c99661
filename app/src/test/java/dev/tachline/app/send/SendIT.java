package dev.tachline.app.send;

import static dev.tachline.app.ingest.TestGateway.header;
import static dev.tachline.app.ingest.TestGateway.line;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.Main;
import dev.tachline.app.TestBroker;
import dev.tachline.app.ingest.TestGateway;
import dev.tachline.core.event.Event;
import dev.tachline.schemas.EventHeaders;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendIT {
  /** What the server does to the next posts, in place of taking them. */
  private static final Queue<Consumer<RoutingContext>> MISHAPS = new ConcurrentLinkedQueue<>();

  private static TestGateway gateway;

  @TempDir Path folder;

  private record Run(int exitCode, String out, String err) {}

  @BeforeAll
  static void start() throws Exception {
    gateway = new TestGateway();
    gateway
        .router()
        .route("/v1/*")
        .order(-1)
        .handler(
            call ->
                requireNonNullElse(MISHAPS.poll(), (Consumer<RoutingContext>) RoutingContext::next)
                    .accept(call));
  }

  @AfterAll
  static void stop() {
    gateway.close();
  }

  @AfterEach
  void nothingElseWasPublished() {
    MISHAPS.clear();
    assertThat(gateway.drain()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "avro", "json"})
  void everyLineArrivesOnceAsAnEventOrADeadLetter(String way) throws IOException {
    String broken = "{\"type\":\"start\",\"request_id\":\"cut";
    String many =
        IntStream.range(0, 20_000).mapToObj(i -> line("r" + i)).collect(Collectors.joining());
    String file = file(line("first") + broken + "\n" + many + "[oops\n");

    Run run = send(way, file);

    var records = gateway.drain();
    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out().strip()).isEqualTo("Sent 20,001 events, 2 rejected.");
    assertThat(run.err()).contains(file + ":2: ");
    assertThat(gateway.events(records).stream().map(Event::requestId).distinct()).hasSize(20_001);
    assertThat(records)
        .hasSize(20_003)
        .filteredOn(record -> record.key() != null)
        .allMatch(record -> record.value()[0] == (way.equals("json") ? '{' : 0));
    assertThat(TestGateway.rejections(records))
        .extracting(record -> header(record, EventHeaders.ORIGIN))
        .containsExactlyInAnyOrder(file + ":2", file + ":20003");
    assertThat(TestGateway.rejections(records))
        .anySatisfy(
            record -> {
              assertThat(record.value()).asString(UTF_8).isEqualTo(broken);
              assertThat(run.err()).contains(header(record, EventHeaders.REASON));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "json"})
  void anEventThatOnlyTheDestinationRefusesIsReportedByFileAndLine(String way) throws IOException {
    String file = file("\n\n" + line("a") + TestGateway.millionChunks(""));

    Run run = send(way, file, "--strict");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out().strip()).isEqualTo("Sent 1 event, 1 rejected.");
    assertThat(run.err()).contains(file + ":4: The event takes");
    assertThat(TestGateway.rejections(gateway.drain())).hasSize(1);
  }

  @Test
  void nothingValidFailsButIsKept() throws IOException {
    assertThat(send("http", file("{}\n")).exitCode()).isEqualTo(1);
    assertThat(TestGateway.rejections(gateway.drain())).hasSize(1);
  }

  @Test
  void anOutageIsWaitedOutAndRepeatsNoRejection() throws IOException {
    MISHAPS.add(call -> call.response().setStatusCode(503).end());
    MISHAPS.add(call -> call.request().connection().close());

    Run run = send("http", file(line("a") + "{}\n"));

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.err()).containsOnlyOnce("Trying again");
    assertThat(gateway.drain()).hasSize(2);
  }

  @Test
  void theWaitIsBounded() throws IOException {
    MISHAPS.addAll(Collections.nCopies(20, call -> call.response().setStatusCode(503).end()));

    Run run = send("http", file(line("a")), "--max-wait", "1");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("503", "Gave up with 0 events sent");
  }

  @Test
  void aLineOnASlowInputDoesNotWaitForTheNext() throws Exception {
    InputStream original = System.in;
    CompletableFuture<Run> run;
    try (var pipe = new PipedOutputStream()) {
      System.setIn(new PipedInputStream(pipe));
      run =
          CompletableFuture.supplyAsync(
              () -> run("send", "-", "--url", gateway.url() + "/v1/events"));
      for (String id : List.of("a", "b")) {
        pipe.write(line(id).getBytes(UTF_8));
        pipe.flush();
        await()
            .pollInSameThread()
            .atMost(Duration.ofSeconds(20))
            .until(() -> gateway.drain().size() == 1);
      }
    } finally {
      System.setIn(original);
    }

    assertThat(run.get(20, TimeUnit.SECONDS).out()).startsWith("Sent 2 events");
  }

  @Test
  void theKeyIsSentAndNeverShown() throws IOException {
    AtomicReference<String> sent = new AtomicReference<>();
    MISHAPS.add(
        call -> {
          sent.set(call.request().getHeader("Authorization"));
          call.response().setStatusCode(401).end();
        });

    Run run = send("http", file(line("a")), "--key", "s3cret");

    assertThat(sent).hasValue("Bearer s3cret");
    assertFails(run, 1, "--key");
    assertThat(run.err()).doesNotContain("s3cret");
  }

  @Test
  void aWrongAddressGetsOneLine() throws IOException {
    String file = file(line("a"));
    assertFails(run("send", file, "--url", gateway.url() + "/wrong"), 1, "answered 404");
    MISHAPS.add(call -> call.response().end("<html>Welcome</html>"));
    assertFails(send("http", file), 1, "Check that --url is a Tachline");
    assertFails(
        run("send", file, "--url", gateway.url().replace("http://", "")),
        2,
        "--url must look like");
    assertFails(
        run(
            "send",
            file,
            "--kafka",
            TestBroker.shared().bootstrapServers(),
            "--config",
            config("absent")),
        1,
        "has no topic absent.events");
    assertFails(run("send", file, "--kafka", "no-port"), 2, "Cannot use --kafka");
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      assertFails(
          run("send", file, "--url", "http://127.0.0.1:" + deaf.getLocalPort()),
          1,
          "Nothing is listening");
    }
  }

  @Test
  void exactlyOneDestinationIsNeeded() throws IOException {
    assertThat(run("send", file("")).exitCode()).isEqualTo(2);
    assertThat(send("json", file(""), "--url", gateway.url()).exitCode()).isEqualTo(2);
  }

  private static void assertFails(Run run, int exitCode, String message) {
    assertThat(run.err().lines()).singleElement().asString().contains(message);
    assertThat(run.exitCode()).isEqualTo(exitCode);
  }

  private String file(String content) throws IOException {
    return Files.writeString(folder.resolve("events.jsonl"), content).toString();
  }

  private String config(String prefix) throws IOException {
    return Files.writeString(
            folder.resolve("tachline.yaml"), "kafka: {topic_prefix: " + prefix + "}")
        .toString();
  }

  private Run send(String way, String... more) throws IOException {
    List<String> args = new ArrayList<>(List.of("send"));
    args.addAll(List.of(more));
    if (way.equals("http")) {
      args.addAll(List.of("--url", gateway.url()));
    } else {
      args.addAll(
          List.of(
              "--kafka",
              TestBroker.shared().bootstrapServers(),
              "--config",
              config(gateway.topics().prefix())));
    }
    if (way.equals("avro")) {
      args.addAll(List.of("--registry", gateway.url() + "/registry"));
    }
    return run(args.toArray(String[]::new));
  }

  private static Run run(String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exitCode = Main.run(args, new PrintWriter(out), new PrintWriter(err));
    return new Run(exitCode, out.toString(), err.toString());
  }
}
