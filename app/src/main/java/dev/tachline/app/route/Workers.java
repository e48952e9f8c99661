package dev.tachline.app.route;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs each route on the threads meant for it. */
final class Workers {
  private static final int QUERY_THREADS = 4;
  private static final int DOWNLOAD_THREADS = 2;
  private static final int CHECK_THREADS = 8;
  private static final int MAX_BODY_BYTES = 4 << 20;

  private final WorkerExecutor queries;
  private final WorkerExecutor checks;

  /** Apart from queries, since a download lasts as long as its reader takes. */
  private final WorkerExecutor downloads;

  Workers(Vertx vertx) {
    queries = vertx.createSharedWorkerExecutor("tachline-query", QUERY_THREADS, 1, TimeUnit.HOURS);
    checks = vertx.createSharedWorkerExecutor("tachline-check", CHECK_THREADS);
    downloads =
        vertx.createSharedWorkerExecutor("tachline-download", DOWNLOAD_THREADS, 1, TimeUnit.DAYS);
  }

  void start(
      RoutingContext exchange,
      Endpoint endpoint,
      Map<String, String> pathValues,
      @Nullable String ownTenant) {
    if (endpoint.work() instanceof Endpoint.OnEventLoop direct) {
      direct.handler().handle(exchange);
      return;
    }
    HttpServerRequest request = exchange.request();
    String accept = request.getHeader("Accept");
    body(request)
        .map(body -> new Call.Envelope(pathValues, ownTenant, accept, body.getBytes()))
        .compose(envelope -> answer(request, endpoint, envelope))
        .compose(reply -> send(exchange, reply))
        .onFailure(fault -> FaultReplies.failed(exchange, fault));
  }

  private Future<Reply> answer(
      HttpServerRequest request, Endpoint endpoint, Call.Envelope envelope) {
    if (endpoint.work() instanceof Endpoint.Check check) {
      Call call = new Call(List.of(), List.of(), envelope);
      return checks.executeBlocking(() -> check.answer().to(call), /* ordered= */ false);
    }
    Call call = new Call(query(request), endpoint.parameters(), envelope);
    Endpoint.Answer answer = ((Endpoint.Query) endpoint.work()).answer();
    return queries.executeBlocking(() -> answer.to(call), /* ordered= */ false);
  }

  private Future<Boolean> send(RoutingContext exchange, Reply reply) {
    if (!reply.streamed()) {
      reply.sendTo(exchange);
      return Future.succeededFuture(true);
    }
    if (exchange.request().method().equals(HttpMethod.HEAD)) {
      return send(exchange, new Reply(reply.status(), reply.headers(), out -> {}, false));
    }
    return downloads.executeBlocking(
        () -> {
          ReplyStream.send(exchange.response(), reply);
          return true;
        },
        /* ordered= */ false);
  }

  private static List<Map.Entry<String, String>> query(HttpServerRequest request) {
    try {
      // A semicolon is part of a value, as in a model's name.
      return request.params(/* semicolonIsNormalChar= */ true).entries();
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "The query has a broken escape. Write a percent sign as %25.");
    }
  }

  private static Future<Buffer> body(HttpServerRequest request) {
    Buffer body = Buffer.buffer();
    if (!request.method().equals(HttpMethod.POST) || request.isEnded()) {
      return Future.succeededFuture(body);
    }
    Promise<Buffer> whole = Promise.promise();
    if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
      request.response().writeContinue();
    }
    request
        .handler(
            piece -> {
              if (body.length() + piece.length() > MAX_BODY_BYTES) {
                whole.tryFail(new Refusal(413, "The body is over the limit of 4 MiB."));
              } else {
                body.appendBuffer(piece);
              }
            })
        .exceptionHandler(fault -> whole.tryFail(new ReplyStream.CallerLeftException(fault)))
        .endHandler(end -> whole.tryComplete(body))
        .resume();
    return whole.future();
  }
}
