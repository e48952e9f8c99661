package dev.tachline.app.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.TestBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ProxyAndSpansIT {
  private static final byte[] STREAM =
      """
      data: {"choices":[{"index":0,"delta":{"content":"Hi"},"finish_reason":"stop"}]}

      data: {"choices":[],"usage":{"prompt_tokens":900,"completion_tokens":11}}

      data: [DONE]

      """
          .getBytes(UTF_8);
  private static final String CONFIG =
      """
      window: 1s
      kafka: {partitions: 1, topic_prefix: PREFIX}
      otlp: {services: [{name: "vllm-*", model: direct}]}
      """;

  private final AtomicReference<Headers> forwarded = new AtomicReference<>();

  @TempDir Path folder;

  @Test
  void aRequestSeenByTheProxyAndTheEngineCountsOnceAndGainsItsStages() throws Exception {
    TestBroker broker = TestBroker.shared();
    Files.writeString(
        folder.resolve("config.yaml"), CONFIG.replace("PREFIX", broker.freshTopics().prefix()));
    HttpServer upstream = upstream();
    String upstreamUrl = "http://127.0.0.1:" + upstream.getAddress().getPort();
    try (var server =
        TachlineProcess.start(
            folder,
            "serve",
            "--port=0",
            "--kafka=" + broker.bootstrapServers(),
            "--config=config.yaml")) {
      HttpCalls api = server.awaitReady();
      try (var proxy =
              TachlineProcess.start(
                  folder, "proxy", "--upstream", upstreamUrl, "--port", "0", "--url", api.url());
          var engine = new TracedEngine(api.url(), "gzip")) {
        proxy.awaitReady().post("/v1/chat/completions", "{\"model\":\"llama\",\"stream\":true}");
        eventually(() -> assertThat(group(api, "llama").at("/requests/ok").asInt()).isEqualTo(1));

        String state = forwarded.get().getFirst("tracestate");
        engine.generate(forwarded.get().getFirst("traceparent"), state);
        engine.generate(forwarded.get().getFirst("traceparent"), state);
        engine.generate(null, null);

        String row = "/api/v1/requests/" + state.substring("tachline=".length());
        eventually(
            () -> {
              assertThat(api.get("/api/v1/status").json().at("/events/duplicate").asInt())
                  .isPositive();
              assertThat(api.get("/api/v1/summary").json().path("groups")).hasSize(2);
              for (String model : List.of("llama", "direct")) {
                JsonNode group = group(api, model);
                assertThat(group.at("/requests/total").asInt()).isEqualTo(1);
                assertThat(group.at("/tokens/input").asInt()).isEqualTo(900);
                assertThat(group.at("/stages_ms/queue/count").asInt()).isEqualTo(1);
                assertThat(group.at("/stages_ms/prefill/mean").asDouble()).isEqualTo(190);
              }
              assertThat(api.get(row).json().findValue("queue")).isNotNull();
            });
      }
    } finally {
      upstream.stop(0);
    }
  }

  private HttpServer upstream() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          forwarded.set(exchange.getRequestHeaders());
          exchange.getRequestBody().readAllBytes();
          exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(STREAM);
          exchange.close();
        });
    server.start();
    return server;
  }

  private static JsonNode group(HttpCalls api, String model) throws Exception {
    return api.get("/api/v1/summary?model=" + model).json().at("/groups/0");
  }

  private static void eventually(ThrowingRunnable assertion) {
    await().atMost(TachlineProcess.PATIENCE).untilAsserted(assertion);
  }
}
