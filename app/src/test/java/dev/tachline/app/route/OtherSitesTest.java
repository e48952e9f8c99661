package dev.tachline.app.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a browser sends on behalf of another site, to a server without keys. */
class OtherSitesTest {
  private static Vertx vertx;
  private static int loopbackPort;
  private static int networkPort;

  @BeforeAll
  static void start() {
    vertx = Vertx.vertx();
    loopbackPort = listen(false);
    networkPort = listen(true);
  }

  @AfterAll
  static void stop() {
    vertx.close().await();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "GET | 127.0.0.1:7420 | | 200",
        "POST | LocalHost.:7420 | | 200",
        "POST | [::1]:7420 | | 200",
        "GET | metrics.example.com | | 200",
        "POST | localhost:7420 | Origin: http://localhost:7420 | 200",
        "POST | 127.0.0.1:7420 | Origin: https://metrics.example.com | 200",
        "GET | localhost:7420 | Sec-Fetch-Site: cross-site; Sec-Fetch-Dest: document | 200",
        "GET | other.example:7420 | | 403",
        "GET | localhost.other.example | | 403",
        "GET | 127.0.0.1.other.example | | 403",
        "GET | tachline:7420 | | 403",
        "POST | other.example:7420 | Origin: http://other.example:7420 | 403",
        "POST | localhost:7420 | Origin: https://other.example | 403",
        "POST | localhost:7420 | Origin: http://localhost:3000 | 403",
        "POST | metrics.example.com:7420 | Origin: http://metrics.example.com:3000 | 403",
        "POST | localhost:7420 | Origin: null | 403",
        "OPTIONS | localhost:7420 | Origin: https://other.example | 403",
        "GET | localhost:7420 | Sec-Fetch-Site: cross-site; Sec-Fetch-Dest: script | 403",
        "GET | localhost:7420 | Sec-Fetch-Site: same-site; Sec-Fetch-Dest: iframe | 403"
      })
  void onlyProgramsAndItsOwnPageAreAnswered(String method, String host, String more, int status)
      throws IOException {
    assertThat(exchange(loopbackPort, method, host, more))
        .startsWith("HTTP/1.1 " + status)
        .contains("Content-Security-Policy: default-src 'none'", "X-Frame-Options: DENY")
        .doesNotContain("unsafe-", "Access-Control-Allow");
  }

  @ParameterizedTest
  @CsvSource({
    "tachline:7420, 200",
    "tachline.ops.svc.cluster.local, 200",
    "10.1.2.3, 200",
    "other.example, 403"
  })
  void onANetworkItAlsoAnswersToNamesThatNobodyCanRegister(String host, int status)
      throws IOException {
    assertThat(exchange(networkPort, "GET", host, null)).startsWith("HTTP/1.1 " + status);
  }

  private static int listen(boolean onNetwork) {
    Router router = Router.router(vertx);
    var guard =
        new Guard(List.of(), Set.of("metrics.example.com"), onNetwork, Duration.ofMinutes(1));
    new Routes(vertx, router, guard)
        .add(
            Stream.of(
                    Endpoint.get("/thing", Access.ADMINS, ""),
                    Endpoint.post("/thing", Access.SENDERS, ""))
                .map(draft -> draft.answer(call -> Reply.json(Reply.object())))
                .toList());
    return vertx
        .createHttpServer()
        .requestHandler(router)
        .listen(0, "127.0.0.1")
        .await()
        .actualPort();
  }

  private static String exchange(int port, String method, String host, String more)
      throws IOException {
    String request =
        "%s /thing HTTP/1.1\r\nHost: %s\r\n%sContent-Length: 0\r\nConnection: close\r\n\r\n"
            .formatted(method, host, more == null ? "" : more.replace("; ", "\r\n") + "\r\n");
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
