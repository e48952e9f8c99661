package dev.tachline.app.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.config.ApiKey;
import io.vertx.ext.web.RoutingContext;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds a caller's key against what a route asks for, with the keys in force at that moment. */
final class AccessControl {
  private static final String BEARER = "Bearer ";

  private final Guard guard;
  private final OtherSites otherSites;
  private volatile Ring ring = new Ring(List.of(), List.of());

  private record Known(String hash, Caller caller) {}

  private record Ring(List<ApiKey> given, List<Known> known) {}

  AccessControl(Guard guard) {
    this.guard = guard;
    otherSites = new OtherSites(guard);
  }

  /**
   * Says who is calling.
   *
   * @throws Refusal if they may not pass
   */
  Caller admit(RoutingContext exchange, Access access) {
    List<Known> keys = keys();
    if (keys.isEmpty()) {
      // With keys this is not needed, since a browser never adds one by itself.
      otherSites.refuse(exchange.request());
      return Caller.UNRESTRICTED;
    }
    if (access == Access.ANYONE) {
      return Caller.UNKNOWN;
    }
    Caller caller = find(keys, exchange.request().getHeader("Authorization"));
    if (caller == null) {
      exchange.response().putHeader("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "Send a valid key, as Authorization: Bearer KEY.");
    }
    if (!caller.mayCall(access)) {
      throw new Refusal(403, "This key's role does not allow that.");
    }
    return caller;
  }

  /** For a long reply: throws a {@link Refusal} once the key no longer stands for this caller. */
  Runnable recheck(RoutingContext exchange, Caller caller) {
    String header = exchange.request().getHeader("Authorization");
    return () -> {
      List<Known> keys = keys();
      if (!keys.isEmpty() && !caller.equals(Caller.UNKNOWN) && !caller.equals(find(keys, header))) {
        throw new Refusal(401, "This key has been revoked or changed.");
      }
    };
  }

  @SuppressWarnings("ReferenceEquality") // Each reload makes a new list.
  private List<Known> keys() {
    List<ApiKey> given = guard.keys();
    Ring latest = ring;
    if (latest.given() != given) {
      latest =
          new Ring(
              given,
              given.stream()
                  .map(key -> new Known(key.hash(), new Caller(key.role(), key.tenant())))
                  .toList());
      ring = latest;
    }
    return latest.known();
  }

  private static @Nullable Caller find(List<Known> keys, @Nullable String header) {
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
