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

  private final List<Known> keys;
  private final OtherSites otherSites;

  private record Known(String hash, Caller caller) {}

  AccessControl(Guard guard) {
    keys =
        guard.keys().stream()
            .map(key -> new Known(key.hash(), new Caller(key.role(), key.tenant())))
            .toList();
    otherSites = new OtherSites(guard);
  }

  /**
   * Says who is calling.
   *
   * @throws Refusal if they may not pass
   */
  Caller admit(RoutingContext exchange, Access access) {
    if (keys.isEmpty()) {
      // With keys this is not needed, since a browser never adds one by itself.
      otherSites.refuse(exchange.request());
      return Caller.UNRESTRICTED;
    }
    if (access == Access.ANYONE) {
      return Caller.UNKNOWN;
    }
    Caller caller = find(exchange.request().getHeader("Authorization"));
    if (caller == null) {
      exchange.response().putHeader("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "Send a valid key, as Authorization: Bearer KEY.");
    }
    if (!caller.mayCall(access)) {
      throw new Refusal(403, "This key's role does not allow that.");
    }
    return caller;
  }

  private @Nullable Caller find(@Nullable String header) {
    if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return null;
    }
    byte[] offered = ApiKey.hashOf(header.substring(BEARER.length()).strip()).getBytes(UTF_8);
    Caller found = null;
    // Every hash is compared in full, so the time gives away neither a key's text nor its length.
    for (Known key : keys) {
      if (MessageDigest.isEqual(offered, key.hash().getBytes(UTF_8))) {
        found = key.caller();
      }
    }
    return found;
  }
}
