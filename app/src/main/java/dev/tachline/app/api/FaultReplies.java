package dev.tachline.app.api;

import dev.tachline.sinks.StoreException;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** JSON for whatever no route answers. */
final class FaultReplies {
  private static final Logger LOG = LoggerFactory.getLogger(FaultReplies.class);

  private FaultReplies() {}

  static void mount(Router router) {
    router.errorHandler(
        400, exchange -> JsonReply.error(exchange, 400, "The URL or a header is malformed."));
    router.errorHandler(
        404, exchange -> JsonReply.error(exchange, 404, "No such route. GET / lists them."));
    router.errorHandler(405, exchange -> wrongMethod(router, exchange));
    router.errorHandler(500, FaultReplies::failed);
  }

  private static void wrongMethod(Router router, RoutingContext exchange) {
    Set<String> allowed = new TreeSet<>();
    for (Route route : router.getRoutes()) {
      if (exchange.normalizedPath().equals(route.getPath()) && route.methods() != null) {
        route.methods().stream().map(HttpMethod::name).forEach(allowed::add);
      }
    }
    String message = "This route does not take " + exchange.request().method() + ".";
    if (!allowed.isEmpty()) {
      exchange.response().putHeader("Allow", String.join(", ", allowed));
      message += " Use " + String.join(" or ", allowed) + ".";
    }
    JsonReply.error(exchange, 405, message);
  }

  private static void failed(RoutingContext exchange) {
    if (exchange.failure() instanceof StoreException fault) {
      LOG.warn("A query failed: {}", fault.getMessage());
      JsonReply.tryLater(exchange, "The database did not answer. The server's log says why.");
    } else {
      LOG.error("Could not answer a request for {}", exchange.request().path(), exchange.failure());
      JsonReply.error(exchange, 500, "The server failed. Its log says why.");
    }
  }
}
