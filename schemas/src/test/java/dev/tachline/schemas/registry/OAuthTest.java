package dev.tachline.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The client against a token server, and a registry that takes only the latest token. */
class OAuthTest {
  private final List<String> grants = new CopyOnWriteArrayList<>();
  private final AtomicLong clockNanos = new AtomicLong();
  private volatile String valid = "none";
  private volatile boolean issuerDown;
  private volatile boolean registryRefuses;
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/token", this::issue);
    server.createContext(
        "/schemas",
        call -> {
          boolean known = authorization(call).equals("Bearer " + valid) && !registryRefuses;
          answer(call, known ? 200 : 401, "{\"schema\":\"\\\"int\\\"\"}");
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aTokenIsUsedUntilFiveMinutesBeforeItExpires() {
    var client = client("s3cret");
    assertThat(grants).isEmpty();

    assertThat(client.findById(1)).isPresent();
    clockNanos.set(SECONDS.toNanos(3299));
    assertThat(client.findById(2)).isPresent();
    assertThat(grants).containsExactly("grant_type=client_credentials&scope=read+a%26b");

    clockNanos.set(SECONDS.toNanos(3301));
    assertThat(client.findById(3)).isPresent();
    assertThat(grants).hasSize(2);
  }

  @Test
  void aRevokedTokenIsReplacedOnce() {
    var client = client("s3cret");
    client.findById(1);
    valid = "none";

    assertThat(client.findById(2)).isPresent();
    registryRefuses = true;
    assertThatThrownBy(() -> client.findById(3)).hasMessageContaining("answered 401");
    assertThat(grants).hasSize(3);
  }

  @Test
  void anOutageOfTheTokenServerMattersOnlyOnceTheTokenHasExpired() {
    var client = client("s3cret");
    client.findById(1);
    issuerDown = true;

    clockNanos.set(SECONDS.toNanos(3599));
    assertThat(client.findById(2)).isPresent();
    clockNanos.set(SECONDS.toNanos(3601));
    assertThatThrownBy(() -> client.findById(3))
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContainingAll("The token server", "503");

    issuerDown = false;
    assertThat(client.findById(3)).isPresent();
  }

  @Test
  void aWrongSecretIsAWaitAndIsNotRepeated() {
    assertThatThrownBy(() -> client("guess").findById(1))
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContainingAll("invalid_client", ".client.secret")
        .hasMessageNotContaining("guess");
  }

  private HttpSchemaRegistry client(String secret) {
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    return new HttpSchemaRegistry(
        url,
        Map.of(
            "bearer.auth.credentials.source", "OAUTHBEARER",
            "bearer.auth.issuer.endpoint.url", url + "/token",
            "bearer.auth.client.id", "me",
            "bearer.auth.client.secret", secret,
            "bearer.auth.scope", "read a&b",
            "retries.wait.ms", "1",
            "http.connect.timeout.ms", "30000",
            "http.read.timeout.ms", "30000"),
        clockNanos::get);
  }

  private void issue(HttpExchange call) throws IOException {
    String form = new String(call.getRequestBody().readAllBytes(), UTF_8);
    if (issuerDown) {
      answer(call, 503, "{}");
    } else if (!authorization(call).equals("Basic bWU6czNjcmV0")) {
      answer(call, 401, "{\"error\":\"invalid_client\",\"error_description\":\"guess is wrong\"}");
    } else {
      grants.add(form);
      valid = "token" + grants.size();
      answer(call, 200, "{\"access_token\":\"" + valid + "\",\"expires_in\":3600}");
    }
  }

  private static String authorization(HttpExchange call) {
    return String.valueOf(call.getRequestHeaders().getFirst("Authorization"));
  }

  private static void answer(HttpExchange call, int status, String json) throws IOException {
    byte[] body = json.getBytes(UTF_8);
    call.sendResponseHeaders(status, body.length);
    call.getResponseBody().write(body);
    call.close();
  }
}
