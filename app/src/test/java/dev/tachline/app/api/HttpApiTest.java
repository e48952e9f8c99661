package dev.tachline.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.HttpCalls;
import dev.tachline.app.api.ServerStatus.State;
import dev.tachline.app.reload.ConfigStatus;
import dev.tachline.app.route.Guard;
import dev.tachline.config.ApiKey;
import dev.tachline.config.Configuration;
import dev.tachline.core.policy.Policy;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.sinks.Store;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpApiTest {
  private static final List<ApiKey> KEYS =
      List.of(
          new ApiKey("ops", ApiKey.Role.ADMIN, null),
          new ApiKey(
              // From: printf %s watcher | sha256sum
              "sha256:0e7f3c5c909ce8afb978a208d639e85af2171df2ec0003a07f13ad97878ef053",
              ApiKey.Role.VIEWER,
              null),
          new ApiKey("node", ApiKey.Role.INGEST, null),
          new ApiKey("acme-key", ApiKey.Role.TENANT, "acme"));

  @TempDir Path folder;
  private volatile State state = State.READY;
  private Store store;
  private HttpApi api;
  private HttpCalls admin;

  @BeforeEach
  void start() throws IOException {
    store = Store.open("jdbc:duckdb:" + folder.resolve("test.duckdb"));
    api =
        new HttpApi(
            Guard.onLoopback(KEYS),
            null,
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
            this::status);
    api.expectEvents(true);
    api.expectQueries(true);
    api.serveRegistry(LocalSchemaRegistry.inMemory());
    api.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    admin = new HttpCalls("http://127.0.0.1:" + api.port(), "ops");
  }

  @AfterEach
  void stop() {
    api.close();
    store.close();
  }

  @Test
  void asksCallersToComeBackUntilThePartsAreUp() throws Exception {
    state = State.STARTING;
    for (String path : List.of("/api/v1/summary", "/api/v1/status", "/v1/events")) {
      HttpCalls.Answer early = admin.get(path);
      assertThat(early.status()).isEqualTo(503);
      assertThat(early.headers().firstValue("Retry-After")).isPresent();
    }
    assertThat(admin.get("/healthz").status()).isEqualTo(200);
    assertThat(admin.get("/readyz").status()).isEqualTo(503);
    assertThat(admin.get("/readyz").json().path("reasons")).hasToString("[\"No Kafka.\"]");

    finishStarting();

    assertThat(admin.get("/readyz").status()).isEqualTo(200);
    assertThat(admin.get("/api/v1/summary").json())
        .hasToString("{\"groups\":[],\"range\":{\"from\":null,\"to\":null}}");
    assertThat(admin.get("/api/v1/status").json().path("events"))
        .hasToString("{\"read\":0,\"accepted\":0,\"duplicate\":0,\"rejected\":0}");
    assertThat(admin.get("/api/v1/routes").json().path("routes").has("GET /api/v1/summary"))
        .isTrue();
  }

  @Test
  void everyRefusalIsJson() throws Exception {
    finishStarting();

    assertError(admin.get("/api/v2"), 404, "GET /api/v1/routes lists them");
    assertError(admin.get("/api/v1/summary?form=1"), 400, "Did you mean from?");
    assertError(admin.get("/api/v1/summary?group_by=node,tenant"), 400, "node");
    HttpCalls.Answer posted = admin.post("/api/v1/summary", "");
    assertError(posted, 405, "Use GET");
    assertThat(posted.headers().firstValue("Allow")).contains("GET, HEAD");

    store.close();
    assertError(admin.get("/api/v1/summary"), 503, "database");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/api/v1/summary?model=100%", "/api/%zz"})
  void aBrokenEscapeIsTheCallersFault(String target) throws Exception {
    finishStarting();
    String request =
        "GET %s HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ops\r\nConnection: close\r\n\r\n";
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), api.port())) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write(request.replace("%s", target).getBytes(UTF_8));

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 400")
          .contains("{\"error\":");
    }
  }

  @Test
  void aSemicolonIsPartOfAValue() throws Exception {
    finishStarting();

    assertThat(admin.get("/api/v1/summary?model=a;b").status()).isEqualTo(200);
  }

  /** A POST that gets through is told to come back, since this server has no Kafka. */
  @ParameterizedTest
  @CsvSource({
    ", GET, /healthz, 200",
    ", HEAD, /readyz, 200",
    ", GET, /metrics, 401",
    ", GET, /registry/subjects, 401",
    ", POST, /v1/events, 401",
    ", GET, /healthz/../api/v1/summary, 401",
    "op, GET, /api/v1/summary, 401",
    "opss, GET, /api/v1/summary, 401",
    "ops, GET, /metrics, 200",
    "ops, GET, /registry/subjects, 200",
    "ops, POST, /v1/events, 503",
    "watcher, GET, /metrics, 200",
    "watcher, GET, /api/v1/summary?tenant=other, 200",
    "watcher, GET, /registry/subjects, 200",
    "watcher, POST, /registry/subjects/x/versions, 403",
    "watcher, POST, /v1/events, 403",
    "sha256:0e7f3c5c909ce8afb978a208d639e85af2171df2ec0003a07f13ad97878ef053, GET, /metrics, 401",
    "node, GET, /registry/associations/resources/-/topic, 404",
    "node, GET, /registry/subjects, 403",
    "node, POST, /v1/events, 503",
    "node, GET, /api/v1/summary, 403",
    "node, PUT, /registry/config, 403",
    "acme-key, GET, /api/v1/summary, 200",
    "acme-key, GET, /api/v1/summary?tenant=acme, 200",
    "acme-key, GET, /api/v1/summary?tenant=other, 403",
    "acme-key, GET, /api/v1/summary?group_by=node, 400",
    "acme-key, GET, /api/v1/status, 403",
    "acme-key, GET, /metrics, 403",
    "acme-key, POST, /v1/events, 403"
  })
  void aKeyAllowsOnlyWhatItsRoleDoes(String key, String method, String path, int status)
      throws Exception {
    finishStarting();

    assertThat(admin.as(key).call(method, path, "").status()).isEqualTo(status);
  }

  private void finishStarting() {
    api.reportOn(store);
    api.answerQueries(store, Policy.DEFAULT);
    state = State.READY;
  }

  private ServerStatus status() {
    List<String> reasons = state == State.READY ? List.of() : List.of("No Kafka.");
    return new ServerStatus(
        state,
        List.of("ingest", "api"),
        reasons,
        null,
        null,
        null,
        false,
        ConfigStatus.of(Configuration.DEFAULT, List.of()));
  }

  private static void assertError(HttpCalls.Answer answer, int status, String text)
      throws IOException {
    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.json().path("error").asText()).contains(text);
  }
}
