package dev.tachline.app.proxy;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServer;
import io.vertx.ext.web.Router;

/** The proxy's own routes. They have a port to themselves, since LLM servers use the same paths. */
final class MetricsPort {
  private MetricsPort() {}

  static Future<HttpServer> listen(
      Vertx vertx, String host, int port, PrometheusMeterRegistry meters) {
    Router router = Router.router(vertx);
    router.get("/healthz").handler(call -> call.end("ok\n"));
    router
        .get("/metrics")
        .blockingHandler(
            call ->
                call.response()
                    .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                    .end(meters.scrape()));
    return vertx.createHttpServer().requestHandler(router).listen(port, host);
  }
}
