package dev.tachline.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.config.ApiKey;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.security.MessageDigest;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets a request through if its key's role allows it. Whatever is not named here is an admin's. */
final class AccessControl implements Handler<RoutingContext> {
  private static final Set<String> OPEN_PATHS = Set.of("/healthz", "/readyz");
  private static final String BEARER = "Bearer ";
  private static final String OWN_TENANT = "tachline.tenant";

  private final List<ApiKey> keys;

  AccessControl(List<ApiKey> keys) {
    this.keys = keys;
  }

  /** The one tenant that the caller may read, or null for all of them. */
  static @Nullable String ownTenant(RoutingContext exchange) {
    return exchange.get(OWN_TENANT);
  }

  @Override
  public void handle(RoutingContext exchange) {
    // The path that the router matches, with dot segments and escapes resolved.
    String path = exchange.normalizedPath().replaceFirst("(?<=.)/$", "");
    if (keys.isEmpty() || OPEN_PATHS.contains(path)) {
      exchange.next();
      return;
    }
    ApiKey key = find(exchange.request().getHeader("Authorization"));
    if (key == null) {
      exchange.response().putHeader("WWW-Authenticate", "Bearer");
      JsonReply.error(exchange, 401, "Send a valid key, as Authorization: Bearer KEY.");
    } else if (!allows(key.role(), exchange.request().method(), path)) {
      JsonReply.error(exchange, 403, "This key's role does not allow that.");
    } else {
      if (key.tenant() != null) {
        exchange.put(OWN_TENANT, key.tenant());
      }
      exchange.next();
    }
  }

  private static boolean allows(ApiKey.Role role, HttpMethod method, String path) {
    return switch (role) {
      case ADMIN -> true;
      // A node that writes Avro to Kafka posts its schema to learn the schema's id.
      case INGEST ->
          method.equals(HttpMethod.POST)
              && (path.startsWith("/v1/") || path.startsWith("/registry/subjects/"));
      case TENANT ->
          (method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD))
              && path.equals(SummaryRoute.PATH);
    };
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
