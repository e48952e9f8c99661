package dev.tachline.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real proxy that writes to a file, between a caller and an upstream that the test plays. */
abstract class ProxyFixture {
  static final String CHAT = "POST /v1/chat/completions HTTP/1.1";
  static final String OK = "HTTP/1.1 200 OK";

  /** Its prompt has 12 bytes. */
  static final String STREAM_REQUEST =
      "{\"model\":\"m\",\"stream\":true,\"prompt\":\"three tokens\"}";

  static final String TOKEN = "data: {\"choices\":[{\"delta\":{\"content\":\"a\"}}]}\n\n";
  static final String USAGE =
      "data: {\"choices\":[],\"usage\":{\"prompt_tokens\":7,\"completion_tokens\":2}}\n\n";
  static final String DONE = "data: [DONE]\n\n";
  static final Duration PATIENCE = Duration.ofMillis(Wire.PATIENCE_MILLIS);
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;
  final MeterRegistry meters = new SimpleMeterRegistry();
  ServerSocket upstream;
  ProxyServer proxy;

  private final List<Wire> wires = new CopyOnWriteArrayList<>();
  private final Vertx vertx = Vertx.vertx();
  private Emitter emitter;

  @BeforeEach
  void openUpstream() throws IOException {
    upstream = new ServerSocket(0, 1000, LOOPBACK);
    emitter = Emitter.to(Destination.file(folder.resolve("events"))).meters(meters).build();
  }

  @AfterEach
  void closeAll() throws IOException {
    for (Wire wire : wires) {
      wire.close();
    }
    upstream.close();
    vertx.close().await();
    emitter.close();
  }

  void start(String url, KeyStore trusted, UsageMode usage, Naming naming) {
    var settings = new ProxySettings(Upstream.parse(url), trusted, "127.0.0.1", 0, usage, naming);
    proxy = ProxyServer.start(vertx, 1, settings, emitter, meters).await();
  }

  String upstreamUrl() {
    return "http://127.0.0.1:" + upstream.getLocalPort();
  }

  /** Connects, to a proxy with the usual settings unless the test has started another. */
  Wire caller() throws IOException {
    if (proxy == null) {
      start(upstreamUrl(), null, UsageMode.AUTO, Naming.DEFAULT);
    }
    return keep(new Socket(LOOPBACK, proxy.port()));
  }

  Wire server() throws IOException {
    upstream.setSoTimeout(Wire.PATIENCE_MILLIS);
    return keep(upstream.accept());
  }

  /** Takes the next request, and leaves it unanswered. */
  Wire asked() throws IOException {
    Wire server = server();
    server.readMessage();
    return server;
  }

  /** Every event so far, once no request is open. */
  List<JsonNode> events() throws IOException {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(5))
        .until(() -> proxy.openRequests() == 0);
    assertThat(emitter.flush(PATIENCE)).isTrue();
    List<JsonNode> events = new ArrayList<>();
    for (String line : Files.readAllLines(folder.resolve("events"))) {
      events.add(JSON.readTree(line));
    }
    return events;
  }

  /** For each request, the fields of all its events. */
  List<JsonNode> records() throws IOException {
    Map<String, ObjectNode> byId = new LinkedHashMap<>();
    for (JsonNode event : events()) {
      byId.computeIfAbsent(event.get("request_id").asText(), id -> JSON.createObjectNode())
          .setAll((ObjectNode) event);
    }
    return List.copyOf(byId.values());
  }

  /** The named fields of the only record, with spaces between. A missing one is a dash. */
  String recorded(String... fields) throws IOException {
    List<JsonNode> records = records();
    assertThat(records).hasSize(1);
    List<String> values = new ArrayList<>();
    for (String field : fields) {
      values.add(records.get(0).at("/" + field).asText(field.equals("status") ? "ok" : "-"));
    }
    return String.join(" ", values);
  }

  private Wire keep(Socket socket) throws IOException {
    Wire wire = new Wire(socket);
    wires.add(wire);
    return wire;
  }
}
