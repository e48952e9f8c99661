package dev.tachline.gateway.proxy;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.NetSocket;

/** Passes a WebSocket through, such as a realtime API's, unmetered. */
final class Tunnel {
  private static final int SWITCHING_PROTOCOLS = 101;

  private Tunnel() {}

  static boolean isAskedFor(HttpServerRequest request) {
    return request.method().equals(HttpMethod.GET)
        && request.headers().contains(HttpHeaders.UPGRADE, HttpHeaders.WEBSOCKET, true);
  }

  static void open(Shared shared, UpstreamClient client, HttpServerRequest request) {
    MultiMap headers =
        client
            .headersFor(request)
            .set(HttpHeaders.CONNECTION, HttpHeaders.UPGRADE)
            .set(HttpHeaders.UPGRADE, HttpHeaders.WEBSOCKET);
    request.pause();
    client
        .open(request, headers)
        .compose(HttpClientRequest::connect)
        .onSuccess(reply -> join(request, reply))
        .onFailure(
            fault -> {
              BadGateway bad = BadGateway.of(shared.settings.upstream(), fault, false);
              shared.meters.trouble(bad.type(), bad.warning());
              bad.send(request.resume().response());
            });
  }

  private static void join(HttpServerRequest request, HttpClientResponse reply) {
    HttpServerResponse response = request.response().setStatusCode(reply.statusCode());
    if (reply.statusCode() != SWITCHING_PROTOCOLS) {
      request.resume();
      response.headers().addAll(EndToEndHeaders.of(reply.headers()));
      response.send(reply).onComplete(sent -> reply.request().connection().close());
      return;
    }
    response.headers().addAll(reply.headers());
    NetSocket server = reply.netSocket().pause();
    request
        .toNetSocket()
        .onSuccess(
            caller -> {
              caller.pipeTo(server);
              server.pipeTo(caller);
            })
        .onFailure(fault -> server.close());
    request.resume();
  }
}
