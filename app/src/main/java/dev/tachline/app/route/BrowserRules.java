package dev.tachline.app.route;

import io.vertx.core.http.HttpServerResponse;

/** The headers that limit what a browser does with a reply. */
final class BrowserRules {
  private static final String POLICY = "Content-Security-Policy";
  private static final String NOTHING =
      "default-src 'none'; base-uri 'none'; frame-ancestors 'none'";
  private static final String OWN_FILES =
      NOTHING
          + "; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; form-action 'self'";

  /** An invoice carries its own style, so that it can be saved and mailed. It runs nothing. */
  private static final String DOCUMENT =
      NOTHING + "; style-src 'unsafe-inline'; form-action 'none'";

  private BrowserRules() {}

  /** For every reply, refusals included. */
  static void apply(HttpServerResponse response) {
    response
        .putHeader(POLICY, OWN_FILES)
        .putHeader("X-Content-Type-Options", "nosniff")
        .putHeader("X-Frame-Options", "DENY")
        .putHeader("Referrer-Policy", "same-origin")
        .putHeader("Cross-Origin-Resource-Policy", "same-origin")
        .putHeader("Cache-Control", "no-store");
  }

  /** For the answer to a query, which may be a printable page of users' text. */
  static Reply asDocument(Reply reply) {
    return Reply.HTML.equals(reply.headers().get("Content-Type"))
        ? reply.withHeader(POLICY, DOCUMENT)
        : reply;
  }
}
