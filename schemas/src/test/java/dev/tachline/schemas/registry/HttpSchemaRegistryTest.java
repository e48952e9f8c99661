package dev.tachline.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the client copes with servers that misbehave, each played from a script. */
class HttpSchemaRegistryTest {
  private static final String FOUND = "200 {\"schema\":\"\\\"int\\\"\",\"extra\":1}";

  private final Queue<String> script = new ConcurrentLinkedQueue<>();
  private final List<String> paths = new CopyOnWriteArrayList<>();
  private final List<String> authorizations = new CopyOnWriteArrayList<>();
  private final AtomicLong clockNanos = new AtomicLong();
  private HttpServer server;
  private String url;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    url = "http://" + serve(server);
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {408, 429, 500, 502, 503, 504})
  void retriesAndThenRemembers(int status) {
    script.addAll(List.of(status + " {}", status + " <html>", FOUND));
    var client = client(url, Map.of());

    assertThat(client.findById(7)).contains(SchemaText.avro("\"int\""));
    assertThat(client.findById(7)).isPresent();
    assertThat(paths).hasSize(3).containsOnly("/schemas/ids/7");
  }

  @ParameterizedTest
  @CsvSource({"401, 1", "403, 1", "400, 1", "302, 1", "200, 1", "501, 1", "503, 3", "404, 2"})
  void anAnswerThatIsNotAboutTheSchemaIsAnOutage(int status, int calls) {
    script.addAll(Collections.nCopies(5, status + " <html>"));

    assertThatThrownBy(() -> client(url, Map.of()).findById(7))
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContaining(url + " answered " + status);
    assertThat(paths).hasSize(calls);
  }

  @Test
  void aForbiddenSchemaIsAWaitThatNamesItAndTheWayOut() {
    script.add("403 {\"error_code\":40301,\"message\":\"s3cret is denied\"}");

    assertThatThrownBy(() -> client(url, Map.of()).findById(7))
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContainingAll("may not read schema 7", "unreadable.schema.ids")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void aSchemaListedAsUnreadableIsAbsentWithoutACall() {
    script.add(FOUND);
    UUID guid = UUID.fromString("0a1b2c3d-0000-4000-8000-00000000abcd");
    var client =
        client(url, Map.of("unreadable.schema.ids", "7, 0A1B2C3D-0000-4000-8000-00000000ABCD"));

    assertThat(client.findById(7)).isEmpty();
    assertThat(client.findByGuid(guid)).isEmpty();
    assertThat(client.findById(77)).isPresent();
    assertThat(paths).containsExactly("/schemas/ids/77");
  }

  @Test
  void aSubjectThatMayNotBeWrittenIsNamed() {
    script.addAll(List.of("404 {}", "403 {}"));

    assertThatThrownBy(() -> client(url, Map.of()).register("t-value", "\"int\""))
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContaining("may not read or register the subject t-value");
  }

  @Test
  void theLoserOfARaceToRegisterTakesTheWinnersId() {
    script.addAll(List.of("404 {}", "409 {}", "200 {\"id\":7}"));

    assertThat(client(url, Map.of()).register("t-value", "\"int\"")).isEqualTo(7);
  }

  @Test
  void askingWhetherASchemaIsThereNamesAClashAndRegistersNothing() {
    script.addAll(List.of("404 {\"error_code\":40403}", "200 {\"is_compatible\":false}"));

    assertThatThrownBy(() -> client(url, Map.of()).isRegistered("t-value", "\"int\""))
        .isInstanceOf(SchemaRefusedException.class);
    assertThat(paths)
        .containsExactly("/subjects/t-value", "/compatibility/subjects/t-value/versions/latest");
  }

  @Test
  void goesThroughAProxy() throws IOException {
    script.add(FOUND);
    String port = String.valueOf(server.getAddress().getPort());
    // Bound and not listening, so a direct call is refused.
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String direct = "http://127.0.0.1:" + closed.getLocalPort();

      assertThat(client(direct, Map.of("proxy.host", "127.0.0.1", "proxy.port", port)).findById(7))
          .isPresent();
    }
  }

  @Test
  void aMissIsRememberedBriefly() {
    script.addAll(List.of("404 {\"error_code\":40403}", FOUND));
    var client = client(url, Map.of());

    assertThat(client.findById(7)).isEmpty();
    assertThat(client.findById(7)).isEmpty();
    clockNanos.addAndGet(TimeUnit.SECONDS.toNanos(3));
    assertThat(client.findById(7)).isPresent();
  }

  @Test
  void aRegistryThatPredatesGuidsHasNone() {
    script.addAll(List.of("404 {\"error_code\":404}", "200 []"));

    assertThat(client(url, Map.of()).findByGuid(new UUID(1, 2))).isEmpty();
  }

  @Test
  void movesToTheNextUrlAndStaysThere() {
    script.addAll(List.of("503 {}", "503 {}", FOUND, FOUND));
    var client = client(url + "/a/," + url + "/b", Map.of("max.retries", "1"));

    client.findById(1);
    client.findById(2);

    assertThat(paths)
        .containsExactly(
            "/a/schemas/ids/1", "/a/schemas/ids/1", "/b/schemas/ids/1", "/b/schemas/ids/2");
  }

  @Test
  void aBodyThatStallsIsAnOutage() {
    server.createContext("/stalled", exchange -> exchange.sendResponseHeaders(200, 100));

    assertThatThrownBy(
            () ->
                client(url + "/stalled", Map.of("http.read.timeout.ms", "200", "max.retries", "0"))
                    .findById(1))
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContaining("did not answer");
  }

  @Test
  void fetchesReferencesDeepestFirst() {
    String refers = "200 {\"schema\":\"%s\",\"references\":[{\"subject\":\"%s\",\"version\":1}]}";
    script.addAll(
        List.of(
            refers.formatted("top", "a b"),
            refers.formatted("middle", "c"),
            refers.formatted("deep", "a b")));

    assertThat(client(url, Map.of()).findById(1).orElseThrow().references())
        .containsExactly("deep", "middle");
    assertThat(paths.get(1)).isEqualTo("/subjects/a%20b/versions/1");
  }

  @Test
  void sendsCredentialsAndNeverRepeatsThem() {
    script.addAll(Collections.nCopies(3, "401 {\"message\":\"s3cret is wrong\"}"));

    for (var client :
        List.of(
            client(url.replace("//", "//me:s3cret@"), Map.of()),
            client(
                url,
                Map.of(
                    "basic.auth.credentials.source",
                    "USER_INFO",
                    "schema.registry.basic.auth.user.info",
                    "me:s3cret")),
            client(url, Map.of("bearer.auth.token", "s3cret\n")))) {
      assertThatThrownBy(() -> client.findById(1))
          .hasMessageContaining("401")
          .hasMessageNotContaining("s3cret");
    }

    assertThat(authorizations)
        .containsExactly("Basic bWU6czNjcmV0", "Basic bWU6czNjcmV0", "Bearer s3cret");
  }

  @ParameterizedTest
  @CsvSource({
    "basic.auth.userinfo, s3cret, is not a schema registry setting",
    "bearer.auth.token, s3cret\u00e9, cannot",
    "bearer.auth.credentials.source, CUSTOM, Use STATIC_TOKEN or OAUTHBEARER",
    "bearer.auth.credentials.source, OAUTHBEARER, bearer.auth.client.secret are not set",
    "bearer.auth.issuer.endpoint.url, http://127.0.0.1/s3cret, has no effect unless",
    "bearer.auth.client.secret, s3cret, bearer.auth.issuer.endpoint.url is not set",
    "proxy.host, 127.0.0.1, proxy.port is not set",
    "proxy.host, http://me:s3cret@127.0.0.1, is not a host name",
    "proxy.port, 70000, is not a port",
    "unreadable.schema.ids, all, is not a list of schema ids",
    "basic.auth.credentials.source, USER_INFO, basic.auth.user.info is not set",
    "max.retries, many, not a whole number",
    "ssl.truststore.location, no-such-file, Cannot read"
  })
  void aWrongSettingIsRefusedAtOnce(String name, String value, String message) {
    assertThatThrownBy(() -> client(url, Map.of(name, value)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void trustsAPrivateCertificateOnlyWhenTold(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("server.p12");
    List<String> keytool =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                file.toString()));
    keytool.addAll(
        List.of(
            "-genkeypair -alias own -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass changeit"
                .split(" ")));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    byte[] certificate =
        KeyStore.getInstance(file.toFile(), "changeit".toCharArray())
            .getCertificate("own")
            .getEncoded();
    Path pem =
        Files.writeString(
            folder.resolve("ca.pem"),
            "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(certificate)
                + "\n-----END CERTIFICATE-----\n");
    HttpsServer secure =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    secure.setHttpsConfigurator(
        new HttpsConfigurator(
            ClientTls.context(
                new ClientSettings(
                    Map.of(
                        "ssl.keystore.location",
                        file.toString(),
                        "ssl.keystore.password",
                        "changeit")))));
    String address = "https://" + serve(secure);
    script.addAll(List.of(FOUND, FOUND));

    try {
      assertThatThrownBy(() -> client(address, Map.of()).findById(1))
          .isInstanceOf(RegistryUnavailableException.class)
          .hasMessageContaining("SSL");
      assertThat(
              client(
                      address,
                      Map.of(
                          "schema.registry.ssl.truststore.location",
                          file.toString(),
                          "schema.registry.ssl.truststore.password",
                          "changeit"))
                  .findById(1))
          .isPresent();
      assertThat(
              client(
                      address,
                      Map.of(
                          "ssl.truststore.location", pem.toString(), "ssl.truststore.type", "PEM"))
                  .findById(1))
          .isPresent();
    } finally {
      secure.stop(0);
    }
  }

  private HttpSchemaRegistry client(String urls, Map<String, String> settings) {
    Map<String, String> quick = new HashMap<>(settings);
    quick.put("retries.wait.ms", "1");
    quick.putIfAbsent("http.read.timeout.ms", "30000");
    quick.put("http.connect.timeout.ms", "30000");
    return new HttpSchemaRegistry(urls, quick, clockNanos::get);
  }

  private String serve(HttpServer target) {
    target.createContext(
        "/",
        exchange -> {
          paths.add(exchange.getRequestURI().getRawPath());
          authorizations.add(exchange.getRequestHeaders().getFirst("Authorization"));
          String line = script.remove();
          byte[] body = line.substring(4).getBytes(UTF_8);
          exchange.sendResponseHeaders(Integer.parseInt(line.substring(0, 3)), body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    target.start();
    return "127.0.0.1:" + target.getAddress().getPort();
  }
}
