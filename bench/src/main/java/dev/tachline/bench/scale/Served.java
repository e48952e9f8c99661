package dev.tachline.bench.scale;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.bench.flink.LocalFlink;
import dev.tachline.bench.load.Feeder;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.rig.Wait;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.wire.EventSerializer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** One process of {@code serve}, on default settings but for a price. */
record Served(Child child, String url, String bootstrapServers) {
  private static final String CONFIG =
      """
      prices:
        rules:
          - match: {model: "*"}
            per_million: {input: 1.40, output: 4.40}
      """;
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static Served start(Rig rig, Jvm jvm) throws IOException {
    return start(rig, jvm, "ingest,streams,sinks,api");
  }

  static Served withoutTopology(Rig rig, Jvm jvm) throws IOException {
    return start(rig, jvm, "ingest,sinks,api");
  }

  /** Starts the streams role in another process, on this one's broker and registry. */
  Served addTopology(Rig rig, Jvm jvm) {
    Child topology =
        rig.tachline(
            "topology",
            jvm,
            "serve",
            "--config=" + rig.folder("serve").resolve("tachline.yaml"),
            "--data-dir=" + rig.folder("topology").resolve("data"),
            "--roles=streams",
            "--port=0",
            "--kafka=" + bootstrapServers,
            "--registry=" + url + "/registry");
    return new Served(topology, topology.awaitUrl(), bootstrapServers);
  }

  /** With the Flink job, in another process, in place of the streams role. */
  static Served withFlink(Rig rig, Jvm jvm) throws IOException {
    LocalFlink.build(rig);
    Served server = withoutTopology(rig, jvm);
    Path config = rig.folder("serve").resolve("tachline.yaml");
    LocalFlink.start(rig, "flink", jvm, config, server.bootstrapServers, server.url + "/registry")
        .awaitUrl();
    return server;
  }

  private static Served start(Rig rig, Jvm jvm, String roles) throws IOException {
    Path folder = rig.folder("serve");
    Path config = Files.writeString(folder.resolve("tachline.yaml"), CONFIG);
    int kafkaPort = rig.port();
    Child child =
        rig.tachline(
            "serve",
            jvm,
            "serve",
            "--config=" + config,
            "--data-dir=" + folder.resolve("data"),
            "--roles=" + roles,
            "--port=0",
            "--kafka-port=" + kafkaPort);
    return new Served(child, child.awaitUrl(), "127.0.0.1:" + kafkaPort);
  }

  Feeder feeder() {
    var registry = HttpSchemaRegistry.create(URI.create(url + "/registry"), Map.of());
    Wait.until("the schema registry", () -> answers(registry));
    return new Feeder(bootstrapServers, registry, Topics.DEFAULT);
  }

  /** On a busy machine, a new server's first answer can take longer than the client waits. */
  private boolean answers(HttpSchemaRegistry registry) {
    child.requireAlive();
    try {
      EventSerializer.connect(registry, Topics.DEFAULT);
      return true;
    } catch (RegistryUnavailableException e) {
      return false;
    }
  }

  JsonNode status() throws IOException, InterruptedException {
    return Summaries.parse(get("/api/v1/status"));
  }

  /** Of all time, as one group. */
  JsonNode summary() throws IOException, InterruptedException {
    return Summaries.parse(get("/api/v1/summary?group_by=none"));
  }

  /** Waits until the API has all that was sent, and fails if it differs in any total. */
  void awaitTotals(Totals sent) throws IOException, InterruptedException {
    Wait.until(
        "the API to count " + sent.requests() + " requests",
        () -> {
          Thread.sleep(500);
          return status().at("/events/read").asLong() >= sent.events()
              && Summaries.requests(summary()) >= sent.requests();
        });
    Summaries.check(sent, summary(), status().path("events"));
  }

  /** The value of a Prometheus metric that has one series. */
  double metric(String name) throws IOException, InterruptedException {
    return get("/metrics")
        .lines()
        .filter(line -> line.startsWith(name + " ") || line.startsWith(name + "{"))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .findFirst()
        .orElseThrow(() -> new BenchFailure("The server has no metric " + name + "."));
  }

  private String get(String path) throws IOException, InterruptedException {
    child.requireAlive();
    HttpResponse<String> answer =
        HTTP.send(
            HttpRequest.newBuilder(URI.create(url + path)).timeout(Wait.PATIENCE).build(),
            HttpResponse.BodyHandlers.ofString());
    if (answer.statusCode() != 200) {
      throw new BenchFailure(path + " answered " + answer.statusCode() + ": " + answer.body());
    }
    return answer.body();
  }
}
