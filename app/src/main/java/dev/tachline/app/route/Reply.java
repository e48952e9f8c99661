package dev.tachline.app.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/**
 * A route's answer.
 *
 * @param streamed whether the body is still to be made, and may take long to send
 */
public record Reply(int status, Map<String, String> headers, Body body, boolean streamed) {
  public static final String CSV = "text/csv; charset=utf-8";
  public static final String HTML = "text/html; charset=utf-8";

  /** Writes a body, and may block. Closing the stream has no effect. */
  public interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static Reply json(JsonNode json) {
    return text("application/json", json + "\n");
  }

  public static Reply text(String contentType, String text) {
    return bytes(contentType, text.getBytes(UTF_8));
  }

  public static Reply bytes(String contentType, byte[] bytes) {
    return new Reply(200, Map.of("Content-Type", contentType), out -> out.write(bytes), false);
  }

  /**
   * A body of any size, written as fast as the caller reads it. A failure part way breaks the
   * connection, so that half a file is never taken for a whole one.
   */
  public static Reply stream(String contentType, Body body) {
    return new Reply(200, Map.of("Content-Type", contentType), body, true);
  }

  static Reply error(int status, String message) {
    Reply reply = json(object().put("error", message)).withStatus(status);
    return status == 503 || status == 429 ? reply.withHeader("Retry-After", "1") : reply;
  }

  public Reply withStatus(int otherStatus) {
    return new Reply(otherStatus, headers, body, streamed);
  }

  Reply withHeader(String name, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(name, value);
    return new Reply(status, more, body, streamed);
  }

  /** Has a browser save the body. Anything unusual in the name becomes an underscore. */
  public Reply asFile(String name) {
    String safe = name.replaceAll("[^A-Za-z0-9._-]", "_");
    return withHeader("Content-Disposition", "attachment; filename=\"" + safe + "\"");
  }

  /** For a handler on the event loop, and so not for a streamed reply. */
  public void sendTo(RoutingContext exchange) {
    try {
      ReplyStream.send(exchange.response(), this, () -> {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
