package dev.tachline.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.bench.rig.BenchFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Calls to one server's routes. */
record Http(String url) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .connectTimeout(Duration.ofSeconds(5))
          .build();
  private static final Duration GLANCE = Duration.ofSeconds(5);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** With no answer, the status is 0 and the body says why. */
  record Reply(int status, JsonNode body) {}

  Reply glance(String path) {
    return call(request(path, GLANCE).build());
  }

  /** The body of an answer that must be 200. */
  JsonNode get(String path) {
    Reply reply = call(request(path, PATIENCE).build());
    if (reply.status() != 200) {
      throw new BenchFailure("GET " + url + path + " gave " + reply.status() + ": " + reply.body());
    }
    return reply.body();
  }

  /** Every item of a paged list. The path already has a query. */
  List<JsonNode> pages(String path, String field) {
    List<JsonNode> items = new ArrayList<>();
    String cursor = "";
    while (true) {
      JsonNode page = get(path + cursor);
      page.path(field).forEach(items::add);
      if (!page.hasNonNull("next_cursor")) {
        return items;
      }
      cursor = "&cursor=" + URLEncoder.encode(page.path("next_cursor").asText(), UTF_8);
    }
  }

  Reply post(String path, byte[] body) {
    return call(
        request(path, PATIENCE)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build());
  }

  /** Posts the pieces as JSON Lines. A 400 acknowledges a body that held only poison. */
  boolean postEvents(List<Piece> pieces) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (Piece piece : pieces) {
      lines.writeBytes(requireNonNull(piece.bytes()));
      lines.write('\n');
    }
    int status = post("/v1/events", lines.toByteArray()).status();
    return status == 202 || status == 400;
  }

  private HttpRequest.Builder request(String path, Duration limit) {
    return HttpRequest.newBuilder(URI.create(url + path)).timeout(limit);
  }

  private static Reply call(HttpRequest request) {
    try {
      HttpResponse<byte[]> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofByteArray());
      return new Reply(response.statusCode(), JSON.readTree(response.body()));
    } catch (IOException e) {
      return new Reply(0, JSON.getNodeFactory().textNode(e.toString()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Reply(0, JSON.getNodeFactory().textNode(e.toString()));
    }
  }
}
