package dev.tachline.app.route;

import dev.tachline.sinks.StoreException;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** JSON for whatever goes wrong. */
final class FaultReplies {
  private static final Logger LOG = LoggerFactory.getLogger(FaultReplies.class);

  private FaultReplies() {}

  static void mount(Router router) {
    router.errorHandler(
        400, exchange -> Reply.error(400, "The URL or a header is malformed.").sendTo(exchange));
    router.errorHandler(
        404,
        exchange ->
            Reply.error(404, "No such route. GET /api/v1/routes lists them.").sendTo(exchange));
    router.errorHandler(
        405,
        exchange -> Reply.error(405, "This route does not take that method.").sendTo(exchange));
    router.errorHandler(500, exchange -> failed(exchange, exchange.failure()));
  }

  static void failed(RoutingContext exchange, Throwable fault) {
    if (callerLeft(fault)) {
      exchange.request().connection().close();
      return;
    }
    Reply reply = replyTo(fault, exchange.request().path());
    if (exchange.response().headWritten()) {
      exchange.request().connection().close();
    } else {
      reply.sendTo(exchange);
    }
  }

  private static Reply replyTo(Throwable fault, String path) {
    if (fault instanceof Refusal refusal) {
      return Reply.error(refusal.status(), String.valueOf(refusal.getMessage()));
    }
    if (fault instanceof IllegalArgumentException) {
      return Reply.error(400, String.valueOf(fault.getMessage()));
    }
    if (fault instanceof StoreException) {
      LOG.warn("A query failed: {}", fault.getMessage());
      return Reply.error(503, "The database did not answer. The server's log says why.");
    }
    LOG.error("Could not answer a request for {}", path, fault);
    return Reply.error(500, "The server failed. Its log says why.");
  }

  private static boolean callerLeft(Throwable fault) {
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      if (cause instanceof ReplyStream.CallerLeftException) {
        return true;
      }
    }
    return false;
  }
}
