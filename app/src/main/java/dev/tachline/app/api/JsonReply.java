package dev.tachline.app.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;

/** Ends an exchange with JSON. */
final class JsonReply {
  private JsonReply() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static void send(RoutingContext exchange, int status, JsonNode body) {
    HttpServerResponse response = exchange.response();
    if (response.headWritten() || response.closed()) {
      return;
    }
    response
        .setStatusCode(status)
        .putHeader("Content-Type", "application/json")
        .putHeader("X-Content-Type-Options", "nosniff")
        .putHeader("Cache-Control", "no-store")
        .end(body + "\n");
  }

  static void error(RoutingContext exchange, int status, String message) {
    send(exchange, status, object().put("error", message));
  }

  static void tryLater(RoutingContext exchange, String message) {
    exchange.response().putHeader("Retry-After", "1");
    error(exchange, 503, message);
  }
}
