package dev.tachline.app.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Receivers on 127.0.0.1, one for each path. The path /hang never answers. */
final class Hooks implements AutoCloseable {
  /** What each path answers, if not 200. */
  final Map<String, Integer> statuses = new ConcurrentHashMap<>();

  private final List<Received> calls = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  record Received(String path, Headers headers, String body, int status) {
    JsonNode json() {
      try {
        return new ObjectMapper().readTree(body);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  Hooks() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    int status = statuses.getOrDefault(path, 200);
    calls.add(
        new Received(
            path,
            exchange.getRequestHeaders(),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8),
            status));
    if (!path.equals("/hang")) {
      exchange.sendResponseHeaders(status, -1);
      exchange.close();
    }
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  List<Received> calls(String path) {
    return calls.stream().filter(call -> call.path().equals(path)).toList();
  }

  /** What the path accepted, as in "firing a". */
  List<String> accepted(String path) {
    return calls(path).stream()
        .filter(call -> call.status() == 200)
        .map(call -> call.json().get("state").asText() + " " + call.json().get("node").asText())
        .toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
