package dev.tachline.gateway.proxy;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Tells a message's headers from those of the connection that carried it. */
final class EndToEndHeaders {
  private static final Set<String> HOP_BY_HOP =
      Set.of(
          "connection",
          "keep-alive",
          "proxy-authenticate",
          "proxy-authorization",
          "proxy-connection",
          "te",
          "transfer-encoding",
          "upgrade");

  private EndToEndHeaders() {}

  static MultiMap of(MultiMap headers) {
    Set<String> dropped = new HashSet<>(HOP_BY_HOP);
    for (String name : String.join(",", headers.getAll(HttpHeaders.CONNECTION)).split(",", -1)) {
      dropped.add(name.strip().toLowerCase(Locale.ROOT));
    }
    if (headers.contains(HttpHeaders.TRANSFER_ENCODING)) {
      dropped.add("content-length");
    }
    MultiMap kept = HttpHeaders.headers();
    headers.forEach(
        (name, value) -> {
          if (!dropped.contains(name.toLowerCase(Locale.ROOT))) {
            kept.add(name, value);
          }
        });
    return kept;
  }

  /** Whether a header says where the body ends. */
  static boolean frameABody(MultiMap headers) {
    return headers.contains(HttpHeaders.CONTENT_LENGTH)
        || headers.contains(HttpHeaders.TRANSFER_ENCODING);
  }
}
