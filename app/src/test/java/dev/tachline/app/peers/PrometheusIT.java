package dev.tachline.app.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.cli.ServerClient;
import dev.tachline.app.route.Reply;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus and promtool read a real server's {@code /metrics}. */
@Tag("peers")
class PrometheusIT {
  private static final String TTFT = "gen_ai_server_time_to_first_token_seconds";
  private static final List<String> TENANTS =
      List.of("other", "a\"} 1\nfake{x=\"\\\0", "Müller <b>", "fourth", "fifth");
  private static final int REQUESTS = 5000;

  @TempDir static Path folder;
  private static TachlineProcess server;
  private static HttpCalls tachline;
  private static long[] ttftMicros;

  @BeforeAll
  static void start() throws Exception {
    Files.writeString(
        folder.resolve("config.yaml"),
        """
        labels: [app.Version]
        prometheus: {max_series: 3, max_age: 10m}
        prices: {rules: [{per_million: {input: 1, output: 2}}]}
        """);
    server =
        TachlineProcess.start(
            folder, "serve", "--port", "0", "--kafka-port", "0", "--config", "config.yaml");
    tachline = server.awaitReady();
    Random random = new Random(7);
    ttftMicros =
        LongStream.generate(() -> (long) (200_000 * Math.exp(random.nextGaussian())))
            .limit(REQUESTS)
            .sorted()
            .toArray();
    StringBuilder events = new StringBuilder(event(-1, Instant.parse("2025-01-01T00:00:00Z"), 1));
    Instant arrival = Instant.now().minusSeconds(60);
    for (int i = 0; i < REQUESTS; i++) {
      events.append(event(i, arrival, ttftMicros[i]));
    }
    assertThat(tachline.post("/v1/events", events.toString()).status()).isEqualTo(202);
    await()
        .atMost(TachlineProcess.PATIENCE)
        .until(
            () ->
                tachline
                        .get("/api/v1/summary?group_by=none")
                        .json()
                        .at("/groups/0/requests/total")
                        .asInt()
                    == REQUESTS + 1);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void promtoolFindsNoFaultOnTheWholePage() throws Exception {
    String page = tachline.get("/metrics").body();
    assertThat(page).contains(TTFT + "_bucket", "kafka_stream_", "jvm_", "folded=\"true\"");

    Process promtool =
        new ProcessBuilder(Peers.program("promtool").toString(), "check", "metrics")
            .redirectInput(Files.writeString(folder.resolve("page"), page).toFile())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(promtool.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(promtool.waitFor()).isZero();
  }

  @Test
  void nativeHistogramsGiveTheExactPercentilesWithinOnePercent() throws Exception {
    int port = FreePort.take();
    try (PeerProcess prometheus = prometheus(port, "--enable-feature=native-histograms")) {
      awaitEveryRequest(prometheus, port);

      assertThat(query(port, "histogram_count(sum(" + TTFT + "))")).isEqualTo(REQUESTS);
      for (double level : new double[] {0.5, 0.9, 0.99}) {
        assertThat(query(port, "histogram_quantile(" + level + ", sum(" + TTFT + "))"))
            .isCloseTo(exactSeconds(level), withinPercentage(1));
      }
    }
  }

  @Test
  void withoutThemItGetsClassicBucketsAndCounters() throws Exception {
    int port = FreePort.take();
    try (PeerProcess prometheus = prometheus(port, "--log.level=info")) {
      awaitEveryRequest(prometheus, port);

      assertThat(query(port, "sum(" + TTFT + "_bucket{le=\"0.25\"})"))
          .isBetween(countUpTo(250_000), countUpTo(251_375));
      assertThat(query(port, "sum(tachline_node_requests_total)")).isEqualTo(REQUESTS);
      assertThat(query(port, "sum(tachline_cost_total)"))
          .isCloseTo(REQUESTS * (100 + 2 * 2) / 1e6, withinPercentage(1e-9));
      assertThat(query(port, "sum(tachline_prometheus_skipped_requests_total)")).isEqualTo(1);
    }
  }

  private static PeerProcess prometheus(int port, String flag) throws Exception {
    String config =
        """
        global: {scrape_interval: 2s}
        scrape_configs:
          - job_name: tachline
            static_configs: [{targets: ["%s"]}]
        """
            .formatted(URI.create(tachline.url()).getAuthority());
    return PeerProcess.start(
        folder,
        Peers.program("prometheus"),
        "--config.file=" + Files.writeString(folder.resolve(port + ".yml"), config),
        "--storage.tsdb.path=" + folder.resolve("tsdb-" + port),
        "--web.listen-address=127.0.0.1:" + port,
        flag);
  }

  private static void awaitEveryRequest(PeerProcess prometheus, int port) {
    prometheus.awaitOutput("Server is ready to receive web requests");
    await()
        .atMost(TachlineProcess.PATIENCE)
        .untilAsserted(
            () -> assertThat(query(port, "sum(tachline_requests_total)")).isEqualTo(REQUESTS));
  }

  private static double query(int port, String promql) throws Exception {
    JsonNode answer =
        new HttpCalls("http://127.0.0.1:" + port)
            .get("/api/v1/query?query=" + ServerClient.escape(promql))
            .json();
    assertThat(answer.path("status").asText()).as("%s", answer).isEqualTo("success");
    return answer.at("/data/result/0/value/1").asDouble(-1);
  }

  private static String event(int number, Instant arrival, long ttft) {
    ObjectNode event =
        Reply.object()
            .put("type", "request")
            .put("request_id", "r" + number)
            .put("time", arrival.toString())
            .put("model", "llama")
            // The first three are the largest, and keep their names.
            .put("tenant", TENANTS.get(Math.floorMod(number, number % 10 == 9 ? 7 : 3) % 5))
            .put("node", "gpu-" + number % 2)
            .put("ttft_us", ttft)
            .put("e2e_us", ttft + 20_000)
            .put("input_tokens", 100)
            .put("output_tokens", 2);
    event.putArray("gaps_us").add(20_000);
    event.putObject("labels").put("app.Version", "v1");
    event.putObject("stages_us").put("queue", 0);
    return event + "\n";
  }

  private static double exactSeconds(double level) {
    double rank = level * (REQUESTS - 1);
    int below = (int) rank;
    double step = (double) (ttftMicros[below + 1] - ttftMicros[below]);
    return ((double) ttftMicros[below] + step * (rank - below)) / 1e6;
  }

  private static double countUpTo(long micros) {
    return (double) Arrays.stream(ttftMicros).filter(each -> each <= micros).count();
  }
}
