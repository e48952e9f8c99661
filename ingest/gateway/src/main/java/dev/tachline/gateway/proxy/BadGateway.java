package dev.tachline.gateway.proxy;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import javax.net.ssl.SSLException;

/**
 * An upstream that gave no reply.
 *
 * @param warning for the operator alone, since it names the upstream
 */
record BadGateway(String type, String warning) {
  static final int STATUS = 502;

  static BadGateway of(Upstream upstream, Throwable fault, boolean reachedUpstream) {
    Throwable root = fault;
    boolean isTls = fault instanceof SSLException;
    while (root.getCause() != null) {
      root = root.getCause();
      isTls |= root instanceof SSLException;
    }
    if (reachedUpstream) {
      // The fault's message may quote the reply.
      return new BadGateway(
          "upstream_reset", upstream + " closed the connection, or did not answer in HTTP.");
    }
    return isTls
        ? new BadGateway(
            "upstream_tls",
            "TLS to %s failed: %s. For a private authority, pass --upstream-ca."
                .formatted(upstream, root.getMessage()))
        : new BadGateway(
            "upstream_unreachable",
            "Cannot reach %s: %s. Check --upstream.".formatted(upstream, root.getMessage()));
  }

  /** In OpenAI's shape, which the other vendors' SDKs also show. */
  void send(HttpServerResponse response) {
    JsonObject error =
        JsonObject.of("message", "Tachline's proxy got no reply from its upstream.", "type", type);
    response
        .setStatusCode(STATUS)
        .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
        .end(JsonObject.of("error", error).toBuffer());
  }
}
