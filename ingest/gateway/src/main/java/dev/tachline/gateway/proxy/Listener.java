package dev.tachline.gateway.proxy;

import dev.tachline.gateway.dialect.Route;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;
import java.util.Optional;

/** Takes one event loop's requests, and tells those that are metered from the rest. */
final class Listener implements Handler<HttpServerRequest> {
  private final Shared shared;
  private final UpstreamClient client;

  Listener(Shared shared, UpstreamClient client) {
    this.shared = shared;
    this.client = client;
  }

  @Override
  public void handle(HttpServerRequest request) {
    long arrivalNanos = System.nanoTime();
    Optional<Route> route =
        Route.of(request.method().name(), shared.settings.upstream().pathFor(request.path()));
    Passage passage;
    if (route.isPresent()) {
      passage = new MeteredPassage(shared, request, route.get(), arrivalNanos);
    } else {
      shared.meters.unmetered();
      if (Tunnel.isAskedFor(request)) {
        Tunnel.open(shared, client, request);
        return;
      }
      passage = outbound -> unmetered(request, outbound);
    }
    new Exchange(shared, request, new Outbound(client, request), passage).start();
  }

  private static Future<Passage.Reply> unmetered(HttpServerRequest request, Outbound outbound) {
    BodyStart body = BodyStart.NO_BODY;
    if (EndToEndHeaders.frameABody(request.headers())) {
      request.pause();
      body = BodyStart.NOTHING_YET;
    }
    return outbound.send(outbound.headers(), body).map(Passage.Reply::unread);
  }
}
