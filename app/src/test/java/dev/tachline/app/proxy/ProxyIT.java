package dev.tachline.app.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.Main;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command in a process of its own. */
class ProxyIT {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final String REQUEST = "{\"model\":\"m\",\"stream\":true,\"prompt\":\"private\"}";
  private static final String TOKEN = "data: {\"choices\":[{\"text\":\"private\"}]}\n\n";
  private static final String USAGE =
      "data: {\"choices\":[],\"usage\":{\"prompt_tokens\":7,\"completion_tokens\":2}}\n\n";
  private static final String DONE = "data: [DONE]\n\n";

  @TempDir Path folder;
  private HttpServer upstream;

  @BeforeEach
  void startUpstream() throws IOException {
    upstream = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    upstream.createContext("/v1/completions", call -> answer(call, TOKEN + TOKEN + USAGE + DONE));
    upstream.createContext("/metrics", call -> answer(call, "the upstream's"));
    upstream.start();
  }

  @AfterEach
  void stopUpstream() {
    upstream.stop(0);
  }

  @Test
  void appendsEventsThatAnalyzeReadsAndFlushesThemOnSigterm() throws Exception {
    Path events = folder.resolve("events.jsonl");
    Files.writeString(
        events, "{\"type\":\"request\",\"request_id\":\"a\",\"time\":1,\"model\":\"z\"}\n");
    Files.writeString(folder.resolve("c.yaml"), "proxy: {keys: [{key: sk-acme, tenant: acme}]}");
    int metricsPort = FreePort.take();
    try (TachlineProcess proxy =
        start(
            "--out=" + events,
            "--config=c.yaml",
            "--label=gpu=h100",
            "--metrics-port=" + metricsPort)) {
      HttpCalls caller = proxy.awaitReady().as("sk-acme");

      assertThat(caller.url()).startsWith("http://127.0.0.1:");
      assertThat(caller.post("/v1/completions", REQUEST).body()).isEqualTo(TOKEN + TOKEN + DONE);
      assertThat(caller.get("/metrics").body()).isEqualTo("the upstream's");
      assertThat(new HttpCalls("http://127.0.0.1:" + metricsPort).get("/metrics").body())
          .contains("tachline_proxy_requests_total{status=\"ok\"} 1", "tachline_emitter_");
      assertThat(proxy.terminate()).isZero();
      assertThat(proxy.out()).isEmpty();
      assertThat(proxy.err() + Files.readString(events)).doesNotContain("sk-acme", "private");
    }

    JsonNode groups = analyze(events, "--group-by=model,tenant,labels.gpu").path("groups");
    assertThat(groups).hasSize(2);
    assertThat(groups.at("/0/key")).map(JsonNode::asText).containsExactly("m", "acme", "h100");
    assertThat(groups.at("/0/tokens/input").asInt()).isEqualTo(7);
    assertThat(groups.at("/0/latency_ms/itl/count").asInt()).isEqualTo(1);
  }

  @Test
  @Tag("slow")
  void aNewKeyMapHoldsWithoutARestart() throws Exception {
    Path events = folder.resolve("events.jsonl");
    Path config = folder.resolve("c.yaml");
    Files.writeString(config, "proxy: {keys: [{key: sk-1, tenant: before}]}");
    try (TachlineProcess proxy = start("--out=" + events, "--config=c.yaml")) {
      HttpCalls caller = proxy.awaitReady().as("sk-1");
      caller.post("/v1/completions", REQUEST);

      Path key = Files.writeString(folder.resolve("key"), "sk-1");
      Files.writeString(config, "proxy: {keys: [{key: ${file:key}, tenant: after}]}");
      proxy.awaitOnStderr("Now in force: proxy.keys.");
      caller.post("/v1/completions", REQUEST);
      Files.delete(key);
      proxy.awaitOnStderr("proxy.keys[0].key is revoked");
      caller.post("/v1/completions", REQUEST);

      assertThat(proxy.terminate()).isZero();
    }
    assertThat(analyze(events, "--group-by=tenant").findValuesAsText("tenant"))
        .containsExactlyInAnyOrder("before", "after", "default");
  }

  @Test
  @Tag("slow")
  void eventsThatWaitUnderARefusedKeyGoWithTheNextOneInItsFile() throws Exception {
    Path key = Files.writeString(folder.resolve("key"), "old\n");
    List<String> taken = new CopyOnWriteArrayList<>();
    upstream.createContext("/v1/events", call -> takeWithKey("new", call, taken));
    String url = "--url=http://127.0.0.1:" + upstream.getAddress().getPort();

    try (TachlineProcess proxy = start(url, "--key-file=key", "--spool=spool")) {
      proxy.awaitReady().post("/v1/completions", REQUEST);
      await().atMost(TachlineProcess.PATIENCE).until(() -> spooledEnds() == 1);
      assertThat(taken).isEmpty();

      Files.writeString(key, "new\n");
      await()
          .atMost(TachlineProcess.PATIENCE)
          .until(() -> taken.stream().anyMatch(line -> line.contains("\"type\":\"end\"")));
    }
  }

  @Test
  void servesWhileKafkaAndTheRegistryAreDownAndSpoolsTheEvents() throws Exception {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(LOOPBACK, 0));
      String down = "127.0.0.1:" + deaf.getLocalPort();
      try (TachlineProcess proxy =
          start("--kafka=" + down, "--registry=http://" + down, "--spool=spool")) {
        HttpCalls caller = proxy.awaitReady();

        for (int i = 0; i < 3; i++) {
          assertThat(caller.post("/v1/completions", REQUEST).body())
              .isEqualTo(TOKEN + TOKEN + DONE);
        }
        await().atMost(TachlineProcess.PATIENCE).until(() -> spooledEnds() == 3);
      }
    }
  }

  private int spooledEnds() throws IOException {
    int ends = 0;
    try (var files = Files.newDirectoryStream(folder.resolve("spool"), "*.jsonl")) {
      for (Path file : files) {
        ends += Files.readString(file).split("\"type\":\"end\"", -1).length - 1;
      }
    }
    return ends;
  }

  private TachlineProcess start(String... options) throws IOException {
    List<String> args = new ArrayList<>(List.of("proxy", "--port=0"));
    args.add("--upstream=http://127.0.0.1:" + upstream.getAddress().getPort());
    args.addAll(List.of(options));
    return TachlineProcess.start(folder, args.toArray(String[]::new));
  }

  private static JsonNode analyze(Path events, String option) throws IOException {
    StringWriter out = new StringWriter();
    String[] args = {"analyze", events.toString(), "--json", "--strict", option};
    assertThat(Main.run(args, new PrintWriter(out), new PrintWriter(new StringWriter()))).isZero();
    return new ObjectMapper().readTree(out.toString());
  }

  private static void takeWithKey(String key, HttpExchange call, List<String> taken)
      throws IOException {
    try (call) {
      List<String> lines =
          new String(new GZIPInputStream(call.getRequestBody()).readAllBytes(), UTF_8)
              .lines()
              .toList();
      if (!("Bearer " + key).equals(call.getRequestHeaders().getFirst("Authorization"))) {
        call.sendResponseHeaders(401, -1);
        return;
      }
      taken.addAll(lines);
      call.sendResponseHeaders(202, 0);
      call.getResponseBody().write(("{\"accepted\":" + lines.size() + "}").getBytes(UTF_8));
    }
  }

  private static void answer(HttpExchange call, String body) throws IOException {
    try (call) {
      call.getRequestBody().readAllBytes();
      call.sendResponseHeaders(200, 0);
      call.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
