package dev.tachline.app.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.config.ApiKey;
import io.vertx.ext.web.RoutingContext;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds a caller's key against what a route asks for. */
final class AccessControl {
  private static final String BEARER = "Bearer ";

  private final List<ApiKey> keys;

  AccessControl(List<ApiKey> keys) {
    this.keys = keys;
  }

  /**
   * Returns the one tenant that the caller may read, or null for all of them.
   *
   * @throws Refusal if the caller may not pass
   */
  @Nullable String admit(RoutingContext exchange, Access access) {
    ApiKey key = access == Access.ANYONE ? null : identify(exchange);
    if (key == null) {
      return null;
    }
    if (!access.allows(key.role())) {
      throw new Refusal(403, "This key's role does not allow that.");
    }
    return key.tenant();
  }

  /**
   * Returns the caller's key, or null if the server has none.
   *
   * @throws Refusal without a valid one
   */
  private @Nullable ApiKey identify(RoutingContext exchange) {
    ApiKey key = find(exchange.request().getHeader("Authorization"));
    if (key == null && !keys.isEmpty()) {
      exchange.response().putHeader("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "Send a valid key, as Authorization: Bearer KEY.");
    }
    return key;
  }

  private @Nullable ApiKey find(@Nullable String header) {
    if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return null;
    }
    byte[] offered = header.substring(BEARER.length()).strip().getBytes(UTF_8);
    ApiKey found = null;
    // Every key is compared, in a time that depends only on the length of what was offered.
    for (ApiKey key : keys) {
      if (MessageDigest.isEqual(offered, key.key().getBytes(UTF_8))) {
        found = key;
      }
    }
    return found;
  }
}
