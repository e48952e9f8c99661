package dev.tachline.app.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.app.HttpCalls;
import dev.tachline.app.cli.ServerClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Walks every route that the server lists with acme's key, and looks for any trace of globex. */
class TenantIsolationIT {
  private static final String OTHER = "globex";
  private static final String MARCH = "from=2025-03-01T00:00:00Z&to=2025-04-01T00:00:00Z";
  private static final List<String> OPEN =
      List.of("GET /healthz", "GET /readyz", "GET /", "GET /ui/{file}");

  /** Tells callers only about themselves and the server. */
  private static final String NAMES_NOBODY = "GET /api/v1/dashboard";

  /** Each route that a tenant may call, with what follows its path. Any other must refuse. */
  private static final Map<String, List<String>> SAMPLES =
      Map.ofEntries(
          samples("summary", "", "?group_by=model,use_case,labels.version", "?group_by=none"),
          samples("series", "?group_by=model,tenant&histogram=ttft&step=1d&" + MARCH),
          samples(
              "requests", "?limit=10000", "?limit=1&sort=ttft", "?parent_id=p&limit=1", "?node=n"),
          samples("requests/{id}", "stalled", "globex-1"),
          samples("alerts", "", "?state=firing&model=m"),
          samples(
              "explain",
              "?at=" + TwoTenants.INCIDENT,
              "?at=" + TwoTenants.INCIDENT + "&window=2m&model=m"),
          samples("usage", "", "?limit=1&step=day&" + MARCH),
          samples("credits", "", "?month=2025-03"),
          samples(
              "invoices",
              "?month=2025-03",
              "?month=2025-03&format=html",
              "?month=2025-03&format=csv",
              "?month=2025-03&format=focus",
              "?month=2025-04&format=table"),
          samples("invoices/closed", "", "?limit=1"),
          samples(
              "invoices/requests",
              "?month=2025-03&tenant=globex",
              "?month=2025-03",
              "?month=2025-03&format=csv"),
          samples(
              "report",
              "?month=2025-03",
              "?month=2025-03&format=html",
              "?month=2025-04&format=csv"),
          samples("export/requests", "", "?format=parquet"),
          samples("export/series", "?group_by=model,tenant&step=1d&" + MARCH),
          samples("export/usage", "", "?format=parquet"),
          samples("dashboard", ""),
          samples("dashboard/slos", ""),
          samples("dashboard/prefills", "?request_id=stalled", "?request_id=globex-1"));

  @TempDir static Path folder;
  private static TwoTenants server;
  private static HttpCalls acme;

  @BeforeAll
  static void start() throws Exception {
    server = TwoTenants.start(folder);
    acme = server.admin().as(server.acmeKey());
  }

  @AfterAll
  static void stop() {
    server.process().close();
  }

  static List<String> routes() throws Exception {
    return server
        .admin()
        .get("/api/v1/routes")
        .json()
        .path("routes")
        .propertyStream()
        .map(Map.Entry::getKey)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("routes")
  void noRouteShowsAnotherTenant(String route) throws Exception {
    if (OPEN.contains(route)) {
      HttpCalls.Answer answer = call(acme.as(null), route, route.contains("{") ? "index.html" : "");
      assertThat(answer.status()).isEqualTo(200);
      assertThat(answer.body()).doesNotContain(OTHER);
    } else if (SAMPLES.containsKey(route)) {
      walk(route, SAMPLES.get(route));
    } else {
      HttpCalls.Answer answer = call(acme, route, route.contains("{") ? "x" : "");
      assertThat(answer.status()).as("A route that tenants may call needs SAMPLES").isEqualTo(403);
      assertThat(answer.body()).doesNotContain(OTHER);
    }
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aViewerReadsAllButDeadLettersAndChangesNothing(String route) throws Exception {
    String rest = route.contains("{") ? "x" : "";
    boolean allowed = route.startsWith("GET ") && !route.contains("dead-letters");

    assertThat(call(acme.as("watcher"), route, rest).status() == 403).isEqualTo(!allowed);
    assertThat(call(acme.as("wrong"), route, rest).status() == 401)
        .isEqualTo(!OPEN.contains(route));
  }

  @Test
  void everySampleIsForARealRoute() throws Exception {
    assertThat(routes()).containsAll(SAMPLES.keySet()).containsAll(OPEN);
  }

  @Test
  void aTenantStillLearnsWhatHappenedToIt() throws Exception {
    assertThat(acme.get("/api/v1/explain?at=" + TwoTenants.INCIDENT).body())
        .contains("prefill_interference");
    assertThat(acme.get("/api/v1/alerts").body()).contains("burn_rate", "Tenant acme");
  }

  @Test
  void whatIsAnothersLooksLikeWhatDoesNotExist() throws Exception {
    for (String target :
        List.of(
            "requests/%s-1",
            "summary?tenant=%s",
            "summary?model=%s-model",
            "requests?request_id=%s-1",
            "usage?model=%s-model",
            "requests?slo=%s-gold")) {
      HttpCalls.Answer real = acme.get("/api/v1/" + target.replace("%s", OTHER));
      HttpCalls.Answer unreal = acme.get("/api/v1/" + target.replace("%s", "nobody"));
      assertThat(real.status() + real.body()).isEqualTo(unreal.status() + unreal.body());
    }
  }

  @Test
  void theBrokerStaysOnLoopbackWhateverTheHost() throws Exception {
    Matcher broker =
        Pattern.compile("Kafka is at 127\\.0\\.0\\.1:(\\d+)").matcher(server.process().err());
    assertThat(broker.find()).isTrue();
    // A port that is open on every address would answer on this one too.
    var elsewhere =
        new InetSocketAddress(
            InetAddress.getByAddress(new byte[] {127, 0, 0, 2}), Integer.parseInt(broker.group(1)));
    try (Socket socket = new Socket()) {
      assertThatThrownBy(() -> socket.connect(elsewhere, 2000)).isInstanceOf(IOException.class);
    }
  }

  private static void walk(String route, List<String> samples) throws Exception {
    StringBuilder shownToAdmin = new StringBuilder();
    List<Integer> statuses = new ArrayList<>();
    for (String sample : samples) {
      String more = sample.contains("?") ? "&" : "?";
      List<String> variants =
          new ArrayList<>(List.of(sample, sample + more + "tenant=", sample + more + "unknown=1"));
      for (HttpCalls caller : List.of(acme, server.admin())) {
        String cursor = cursorIn(call(caller, route, sample));
        if (!cursor.isEmpty()) {
          variants.add(sample + more + "cursor=" + ServerClient.escape(cursor));
        }
      }
      for (String variant : variants) {
        HttpCalls.Answer answer = call(acme, route, variant);
        assertThat(answer.status()).as(variant).isLessThan(500);
        assertThat(readable(answer, acme, target(route, variant)))
            .as(variant)
            .doesNotContainIgnoringCase(OTHER);
        statuses.add(answer.status());
      }
      assertThat(call(acme, route, sample + more + "tenant=acme&tenant=" + OTHER).status())
          .isEqualTo(403);
      shownToAdmin.append(
          readable(call(server.admin(), route, sample), server.admin(), target(route, sample)));
    }
    assertThat(statuses).as("The samples must be answered").contains(200);
    assertThat(shownToAdmin.toString().contains(OTHER))
        .as("The samples must show an admin the other tenant")
        .isEqualTo(!route.equals(NAMES_NOBODY));
  }

  /** The headers and the body, with cursors and Parquet decoded. */
  private static String readable(HttpCalls.Answer answer, HttpCalls caller, String target)
      throws Exception {
    String cursor = cursorIn(answer);
    String decoded =
        cursor.length() > 12 ? new String(Base64.getUrlDecoder().decode(cursor), UTF_8) : "";
    if (answer.body().startsWith("PAR1")) {
      decoded =
          parquet(new ServerClient(caller.url(), caller.key(), new TrustOption()).open(target));
    }
    return answer.headers() + answer.body() + decoded;
  }

  private static String parquet(InputStream bytes) throws Exception {
    Path file = folder.resolve(UUID.randomUUID() + ".parquet");
    try (bytes;
        Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      Files.copy(bytes, file);
      try (ResultSet rows =
          sql.executeQuery("SELECT string_agg(t::VARCHAR) FROM '" + file + "' t")) {
        assertThat(rows.next()).isTrue();
        return rows.getString(1);
      }
    }
  }

  private static String cursorIn(HttpCalls.Answer answer) throws IOException {
    return answer.body().contains("\"next_cursor\":\"")
        ? answer.json().path("next_cursor").asText()
        : "";
  }

  private static HttpCalls.Answer call(HttpCalls caller, String route, String rest)
      throws Exception {
    return caller.call(route.substring(0, route.indexOf(' ')), target(route, rest), "");
  }

  private static String target(String route, String rest) {
    return route.substring(route.indexOf('/')).replaceFirst("\\{\\w+}$", "") + rest;
  }

  private static Map.Entry<String, List<String>> samples(String path, String... rests) {
    return Map.entry("GET /api/v1/" + path, List.of(rests));
  }
}
