package dev.tachline.emitter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tachline.core.event.Event;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;

/** {@code POST /v1/events}, with the ways in which a server or its reverse proxy can fail. */
final class Receiver implements AutoCloseable {
  static final int NEVER_ANSWER = -1;

  final List<Event> taken = new CopyOnWriteArrayList<>();
  volatile int status = 202;
  volatile int maxEvents = Integer.MAX_VALUE;
  volatile String wantedKey;
  volatile int wrongKeyStatus;
  volatile String authorization;

  private final HttpServer server;

  Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/events", this::handle);
    server.start();
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  private void handle(HttpExchange call) throws IOException {
    byte[] body = new GZIPInputStream(call.getRequestBody()).readAllBytes();
    List<Event> events = Records.events(new String(body, UTF_8));
    int code = events.size() > maxEvents ? 413 : status;
    authorization = call.getRequestHeaders().getFirst("Authorization");
    if (wantedKey != null && !("Bearer " + wantedKey).equals(authorization)) {
      code = wrongKeyStatus;
    }
    String answer = "<html>";
    if (code == NEVER_ANSWER) {
      return;
    } else if (code == 202) {
      taken.addAll(events);
      answer = "{\"accepted\":" + events.size() + ",\"rejected\":0}";
    } else if (code == 400) {
      answer = "{\"accepted\":0,\"rejected\":" + events.size() + "}";
    }
    call.sendResponseHeaders(code, answer.length());
    call.getResponseBody().write(answer.getBytes(UTF_8));
    call.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
