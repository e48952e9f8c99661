package dev.tachline.bench.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tachline.bench.emitter.Recorded;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.GZIPInputStream;

/**
 * Takes the proxy's events in place of a pipeline, which would compete with it for the cores. They
 * are parsed only after the run.
 */
final class Inbox implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final Queue<String> bodies = new ConcurrentLinkedQueue<>();

  Inbox() throws IOException {
    server.createContext("/v1/events", this::take);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  Recorded recorded() {
    return Recorded.inLines(bodies.stream().flatMap(String::lines));
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void take(HttpExchange exchange) throws IOException {
    try (exchange;
        InputStream in = new GZIPInputStream(exchange.getRequestBody())) {
      String body = new String(in.readAllBytes(), UTF_8);
      bodies.add(body);
      byte[] answer =
          ("{\"accepted\":" + body.lines().count() + ",\"rejected\":0}").getBytes(UTF_8);
      exchange.sendResponseHeaders(202, answer.length);
      exchange.getResponseBody().write(answer);
    }
  }
}
