package dev.tachline.app.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.TachlineProcess;
import dev.tachline.app.api.HttpApi;
import dev.tachline.app.api.ServerStatus;
import dev.tachline.app.reload.ConfigStatus;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Guard;
import dev.tachline.app.route.Reply;
import dev.tachline.config.Configuration;
import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  @TempDir static Path folder;
  private static final List<String> POSTED = new CopyOnWriteArrayList<>();
  private static TestCertificate own;
  private static TestCertificate other;
  private static HttpApi api;
  private static String url;
  private static Path events;

  @BeforeAll
  static void start() throws Exception {
    own = TestCertificate.make(folder, "EC");
    other = TestCertificate.make(folder, "RSA");
    api =
        new HttpApi(
            Guard.onLoopback(List.of()),
            PemFiles.read(own.certificate(), own.key()),
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
            () ->
                new ServerStatus(
                    ServerStatus.State.READY,
                    List.of(),
                    List.of(),
                    null,
                    null,
                    null,
                    false,
                    ConfigStatus.of(Configuration.DEFAULT, List.of())));
    api.add(
        List.of(
            Endpoint.post("/v1/events", Access.SENDERS, "")
                .answer(
                    call -> {
                      POSTED.add("batch");
                      return Reply.json(Reply.object().put("accepted", 1)).withStatus(202);
                    }),
            Endpoint.get("/api/v1/explain", Access.ADMINS, "")
                .takes("at")
                .answer(call -> Reply.json(Reply.object().put("over", "tls")))));
    api.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    url = "https://127.0.0.1:" + api.port();
    events =
        Files.writeString(
            folder.resolve("events.jsonl"),
            "{\"type\":\"request\",\"request_id\":\"r\",\"time\":1,\"model\":\"m\"}\n");
  }

  @AfterAll
  static void stop() {
    api.close();
  }

  @Test
  void commandsTrustTheAuthorityThatTheyAreGiven() {
    assertThat(Outcome.of("send", events, "--url", url, "--ca", own.certificate()).exitCode())
        .isZero();
    assertThat(explain(url, own.certificate()).out()).contains("tls");
  }

  @Test
  void anotherAuthorityOrAnotherNameIsRefusedWithAdvice() {
    for (Outcome refused :
        List.of(
            Outcome.of("send", events, "--url", url),
            explain(url, other.certificate()),
            explain(url.replace("127.0.0.1", "localhost"), own.certificate()))) {
      assertThat(refused.exitCode()).isEqualTo(1);
      assertThat(refused.err()).contains("--ca");
    }
    assertThat(explain(url, own.key()).exitCode()).isEqualTo(2);
    assertThat(explain(url.replace("https", "http"), own.certificate()).exitCode()).isEqualTo(1);
  }

  @Test
  void theEmitterTrustsItToo() {
    int before = POSTED.size();
    try (Emitter emitter =
        Emitter.to(Destination.http(URI.create(url), null, own.certificate())).build()) {
      emitter.request("m").start();
      await().atMost(TachlineProcess.PATIENCE).until(() -> POSTED.size() > before);
    }
  }

  @Test
  void filesThatCannotServeAreRefusedAtStart() throws IOException {
    Path both = folder.resolve("both.pem");
    Files.writeString(both, Files.readString(other.key()) + Files.readString(other.certificate()));
    assertThat(PemFiles.read(both, both)).isNotNull();

    assertThatThrownBy(() -> PemFiles.read(own.certificate(), other.key()))
        .hasMessageContaining("is not the key of");
    assertThatThrownBy(() -> PemFiles.read(own.key(), own.certificate()))
        .hasMessageContaining("holds no PEM certificate");
    assertThatThrownBy(() -> PemFiles.read(own.certificate(), folder.resolve("none")))
        .hasMessageContaining("Cannot read --tls-key");
  }

  private static Outcome explain(String at, Path authority) {
    return Outcome.of(
        "explain", "--json", "--at", "2026-03-02T10:00:00Z", "--url", at, "--ca", authority);
  }
}
