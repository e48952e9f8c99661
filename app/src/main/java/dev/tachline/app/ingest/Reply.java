package dev.tachline.app.ingest;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;

/** An answer to a post. */
record Reply(int status, ObjectNode body) {
  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static Reply error(int status, String message) {
    return new Reply(status, object().put("error", message));
  }

  static Reply tooLarge() {
    return error(
        413,
        "The body is over the limit of 64 MiB, as sent or once decompressed. Nothing was taken. Send it in smaller posts.");
  }

  void sendTo(HttpServerResponse response) {
    sendTo(response, "application/json", Buffer.buffer(body + "\n"));
  }

  /** Sends this status with another body. */
  void sendTo(HttpServerResponse response, String contentType, Buffer content) {
    if (response.closed() || response.ended()) {
      return;
    }
    if (status == 503) {
      response.putHeader("Retry-After", "2");
    }
    response.setStatusCode(status).putHeader("Content-Type", contentType).end(content);
  }
}
