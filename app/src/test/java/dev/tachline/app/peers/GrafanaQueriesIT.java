package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.route.Reply;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every query of the dashboards and the rules, on a real Prometheus and PostgreSQL. */
@Tag("peers")
class GrafanaQueriesIT {
  /** Sorts first, so it is the tenant that a dashboard opens on. */
  private static final String SLOW = "a'slow";

  private static final Pattern SELECTOR = Pattern.compile("(\\w+)\\{[^}]*}");

  @TempDir static Path folder;
  private static MonitoredDemo demo;

  /** A rate cannot see the step that makes a series appear, so the first round only makes them. */
  @BeforeAll
  static void start() throws Exception {
    demo = new MonitoredDemo(folder);
    demo.start();
    sendRound(1, 1, 3);
    sendRound(980, 20, 1004);
  }

  @AfterAll
  static void stop() throws Exception {
    demo.stop();
  }

  @ParameterizedTest
  @MethodSource("dev.tachline.app.peers.GrafanaDashboard#files")
  void everyQueryOfADashboardGivesData(String file) throws Exception {
    GrafanaDashboard dashboard = new GrafanaDashboard(demo, file);

    assertThat(dashboard.panels()).isNotEmpty();
    for (JsonNode panel : dashboard.panels()) {
      assertThat(panel.toString())
          .as("a mean of percentiles")
          .doesNotContainPattern("\\bavg|\"mean\"");
      for (JsonNode target : panel.path("targets")) {
        await(() -> assertThat(dashboard.values(target)).as("%s", target).isNotEmpty());
      }
    }
  }

  /** The fast tenant's p99 is a fiftieth of the slow one's, and their mean half of it. */
  @Test
  void aPercentileIsThatOfAllRequestsTogether() throws Exception {
    GrafanaDashboard fleet = new GrafanaDashboard(demo, "fleet.json").choose("model", "probe");

    assertThat(Double.parseDouble(fleet.values("TTFT p99").get(0)))
        .isCloseTo(5, withinPercentage(1));
    assertThat(Double.parseDouble(fleet.values("Time to first token").get(0)))
        .isCloseTo(0.1, withinPercentage(1));
    await(
        () ->
            assertThat(probe("model:tachline_ttft_seconds:p99_5m"))
                .isCloseTo(5, withinPercentage(1)));
    await(
        () ->
            assertThat(probe("model:tachline_tpot_seconds:p99_5m"))
                .isCloseTo(0.5, withinPercentage(1)));
    await(
        () ->
            assertThat(probe("model:tachline_itl_seconds:p99_5m"))
                .isCloseTo(1, withinPercentage(1)));
  }

  @Test
  void aTenantsCostIsExactAndLeavesOutFailedRequests() throws Exception {
    BigDecimal each = new BigDecimal("0.0000218");

    assertThat(new GrafanaDashboard(demo, "tenants.json").values("Cost by model and price"))
        .map(BigDecimal::new)
        .singleElement()
        .satisfies(
            cost -> assertThat(cost).isEqualByComparingTo(each.multiply(BigDecimal.valueOf(21))));
  }

  /** A healthy pipeline gives an alert's whole expression no data, so its selectors are tried. */
  @Test
  void everyRuleReadsSeriesThatExistAndNoAlertIsRaised() throws Exception {
    String page = demo.tachline().get("/metrics").body();
    for (JsonNode rule : demo.prometheus("rules").findParents("query")) {
      if (rule.path("type").asText().equals("recording")) {
        await(() -> assertThat(demo.query(rule.path("name").asText())).as("%s", rule).isNotEmpty());
        continue;
      }
      String query = rule.path("query").asText();
      await(() -> assertThat(demo.query(query)).as(query).isEmpty());
      assertThat(query).containsPattern(SELECTOR);
      for (Matcher selector = SELECTOR.matcher(query); selector.find(); ) {
        if (selector.group(1).endsWith("_seconds_count")) {
          assertThat(page).as("the classic histograms").contains(selector.group(1) + "{");
        } else {
          String any = selector.group().replace("5..", "2..");
          assertThat(demo.query(any)).as(any).isNotEmpty();
        }
      }
    }
  }

  @Test
  void grafanaCannotReadDeadLettersOrWrite() throws Exception {
    try (Connection connection = demo.connectAsGrafana();
        Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> statement.execute("SELECT * FROM dead_letters"))
          .hasMessageContaining("permission denied");
      assertThatThrownBy(() -> statement.execute("DELETE FROM requests"))
          .hasMessageContaining("permission denied");
    }
  }

  @Test
  void theImagesHealthCheckPassesOnAReadyServer() throws Exception {
    String port = Integer.toString(URI.create(demo.tachline().url()).getPort());

    assertThat(PeerProcess.run(folder, Peers.source("deploy/docker/ready"), port))
        .contains("ready");
  }

  private static void sendRound(int fast, int slow, int total) throws Exception {
    StringBuilder events = new StringBuilder(request(SLOW, "error", 5000));
    for (int i = 0; i < fast + slow; i++) {
      events.append(i < fast ? request("fast", "ok", 100) : request(SLOW, "ok", 5000));
    }
    assertThat(demo.tachline().post("/v1/events", events.toString()).status()).isEqualTo(202);
    demo.sendTraffic();
    await(
        () ->
            assertThat(probe("sum by (gen_ai_request_model) (tachline_requests_total)"))
                .isEqualTo(total));
  }

  /** Three tokens in two chunks, which are a fifth of the TTFT apart. */
  private static String request(String tenant, String status, long ttftMillis) {
    ObjectNode event =
        Reply.object()
            .put("type", "request")
            .put("request_id", UUID.randomUUID().toString())
            .put("time", Instant.now().minusSeconds(30).toString())
            .put("model", "probe")
            .put("node", "probe-1")
            .put("tenant", tenant)
            .put("status", status)
            .put("ttft_us", ttftMillis * 1000)
            .put("e2e_us", ttftMillis * 1200)
            .put("input_tokens", 100)
            .put("output_tokens", 3);
    event.putArray("gaps_us").add(ttftMillis * 200);
    event.putObject("stages_us").put("queue", 1000);
    return event + "\n";
  }

  private static double probe(String promql) throws Exception {
    return demo.query(promql)
        .valueStream()
        .filter(series -> series.at("/metric/gen_ai_request_model").asText().equals("probe"))
        .mapToDouble(series -> series.at("/value/1").asDouble())
        .sum();
  }

  private static void await(ThrowingRunnable assertions) {
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(250))
        .atMost(TachlineProcess.PATIENCE)
        .untilAsserted(assertions);
  }
}
