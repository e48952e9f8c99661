package dev.tachline.app.peers;

import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.cli.ServerClient;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The Compose demo as local processes, from its own files, and with a proxy beside it. Kafka and
 * the registry are the embedded ones, and there is no Grafana.
 */
final class MonitoredDemo {
  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final String alertmanager = "127.0.0.1:" + FreePort.take();
  private final String prometheus = "127.0.0.1:" + FreePort.take();
  private final int postgresPort = FreePort.take();
  private final int proxyMetricsPort = FreePort.take();
  private final Path folder;
  private final Compose compose;
  private HttpCalls tachline;
  private HttpCalls proxy;

  MonitoredDemo(Path folder) throws Exception {
    this.folder = folder;
    compose = Compose.demo(folder);
  }

  void start() throws Exception {
    startAlertmanager();
    startPostgres();
    Container serve =
        compose
            .container("tachline", config -> config.replace("alertmanager:9093", alertmanager))
            .without("--kafka")
            .without("--registry")
            .with("--host", "127.0.0.1");
    serve.with("--db", serve.option("--db").replace("postgres:5432", "127.0.0.1:" + postgresPort));
    serve.addArgument("--port=0");
    serve.addArgument("--kafka-port=0");
    tachline = keep(serve.start()).awaitReady();
    psql("tachline", "tachline", "grant-grafana.sql");
    // Any server will do as the upstream, since only the proxy's own meters are wanted.
    String url = tachline.url();
    TachlineProcess proxying =
        TachlineProcess.start(
            folder,
            "proxy",
            "--upstream=" + url,
            "--url=" + url,
            "--port=0",
            "--metrics-port=" + proxyMetricsPort);
    keep(proxying);
    startPrometheus();
    proxy = proxying.awaitReady();
  }

  HttpCalls tachline() {
    return tachline;
  }

  /** Runs the service {@code traffic} for a short while that is just over, and calls the proxy. */
  void sendTraffic() throws Exception {
    Container traffic = compose.container("traffic", identity());
    traffic.addArgument("--start=" + Instant.now().minusSeconds(70));
    traffic.with("--duration", "20s").with("--url", tachline.url()).run();
    assertThat(proxy.get("/healthz").status()).isEqualTo(200);
  }

  JsonNode prometheus(String path) throws IOException, InterruptedException {
    JsonNode answer = new HttpCalls("http://" + prometheus).get("/api/v1/" + path).json();
    assertThat(answer.path("status").asText()).as("%s: %s", path, answer).isEqualTo("success");
    return answer.path("data");
  }

  JsonNode query(String promql) throws IOException, InterruptedException {
    return prometheus("query?query=" + ServerClient.escape(promql)).path("result");
  }

  Connection connectAsGrafana() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + postgresPort + "/tachline?user=grafana");
  }

  void stop() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }

  private void startPostgres() throws Exception {
    keep(
        EmbeddedPostgres.builder()
            .setPort(postgresPort)
            .setPGStartupWait(TachlineProcess.PATIENCE)
            .start());
    psql("postgres", "postgres", "create.sql");
  }

  private void psql(String user, String database, String script) throws Exception {
    PeerProcess.run(
        folder,
        Path.of("env"),
        "TACHLINE_DB_PASSWORD=it's",
        "GRAFANA_DB_PASSWORD=secret",
        Peers.program("psql").toString(),
        "--no-psqlrc",
        "--set=ON_ERROR_STOP=1",
        "--file=" + Peers.source("deploy/postgres/" + script),
        "postgresql://%s@127.0.0.1:%d/%s".formatted(user, postgresPort, database));
  }

  private void startAlertmanager() throws IOException {
    keep(PeerProcess.start(
            folder,
            Peers.program("prometheus-alertmanager"),
            "--config.file=" + Peers.source("deploy/alertmanager/alertmanager.yml"),
            "--storage.path=alertmanager",
            "--web.listen-address=" + alertmanager,
            "--cluster.listen-address="))
        .awaitOutput("Listening on");
  }

  private void startPrometheus() throws IOException {
    Path shipped = Peers.source("deploy/prometheus/prometheus.yml");
    String config =
        Files.readString(shipped)
            .replaceAll("_interval: \\w+", "_interval: 1s")
            .replace("rules/*.yml", "'" + shipped.resolveSibling("rules") + "/*.yml'")
            .replace("alertmanager:9093", alertmanager)
            .replace("tachline:7420", URI.create(tachline.url()).getAuthority())
            .replace("targets: []", "targets: ['127.0.0.1:" + proxyMetricsPort + "']");
    keep(PeerProcess.start(
            folder,
            Peers.program("prometheus"),
            "--config.file=" + Files.writeString(folder.resolve("prometheus.yml"), config),
            "--storage.tsdb.path=prometheus",
            "--web.listen-address=" + prometheus,
            "--enable-feature=native-histograms"))
        .awaitOutput("Server is ready to receive web requests");
  }

  private <T extends AutoCloseable> T keep(T server) {
    started.push(server);
    return server;
  }
}
