package dev.tachline.app.route;

import dev.tachline.sinks.sql.TimeLimit;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs each route on the threads meant for it. */
final class Workers {
  private static final int MAX_BODY_BYTES = 4 << 20;

  private final Duration queryTime;
  private final AccessControl access;
  private final Line queries;
  private final Line checks;

  /** Apart from queries, since a download lasts as long as its reader takes. */
  private final Line downloads;

  Workers(Vertx vertx, Duration queryTime, AccessControl access) {
    this.access = access;
    this.queryTime = queryTime;
    queries = new Line(vertx, "queries", /* threads= */ 4, /* places= */ 64);
    checks = new Line(vertx, "checks", /* threads= */ 8, /* places= */ 512);
    downloads = new Line(vertx, "downloads", /* threads= */ 2, /* places= */ 16);
  }

  void start(
      RoutingContext exchange, Endpoint endpoint, Map<String, String> pathValues, Caller caller) {
    if (endpoint.work() instanceof Endpoint.OnEventLoop direct) {
      direct.handler().handle(exchange);
      return;
    }
    HttpServerRequest request = exchange.request();
    String accept = request.getHeader("Accept");
    body(request)
        .map(body -> new Call.Envelope(pathValues, caller, accept, body.getBytes()))
        .compose(envelope -> answer(request, endpoint, envelope))
        .compose(reply -> send(exchange, caller, reply))
        .onFailure(fault -> FaultReplies.failed(exchange, fault));
  }

  private Future<Reply> answer(
      HttpServerRequest request, Endpoint endpoint, Call.Envelope envelope) {
    if (endpoint.work() instanceof Endpoint.Check check) {
      List<String> known = endpoint.parameters();
      Call call = new Call(known.isEmpty() ? List.of() : query(request), known, envelope);
      return checks.run(envelope.caller(), () -> call.answerWith(check.answer()));
    }
    Call call = new Call(query(request), endpoint.parameters(), envelope);
    Endpoint.Answer answer = ((Endpoint.Query) endpoint.work()).answer();
    return queries
        .run(envelope.caller(), () -> runQuery(request, call, answer))
        .map(BrowserRules::asDocument);
  }

  private Reply runQuery(HttpServerRequest request, Call call, Endpoint.Answer answer)
      throws IOException {
    if (request.method().equals(HttpMethod.POST)) {
      // What changes stored data, such as closing a month, is an admin's and may take its time.
      return call.answerWith(answer);
    }
    if (request.response().closed()) {
      throw new ReplyStream.CallerLeftException(new IOException("It left while it waited."));
    }
    TimeLimit limit = TimeLimit.begin(queryTime);
    try (limit) {
      return call.answerWith(answer);
    } catch (TimeLimit.ExceededException e) {
      throw new Refusal(
          504,
          "The query was stopped after %d s. Ask for a shorter range or fewer groups, use an export, or raise the server's --query-timeout."
              .formatted(queryTime.toSeconds()));
    }
  }

  private Future<Boolean> send(RoutingContext exchange, Caller caller, Reply reply) {
    if (!reply.streamed()) {
      reply.sendTo(exchange);
      return Future.succeededFuture(true);
    }
    if (exchange.request().method().equals(HttpMethod.HEAD)) {
      return send(exchange, caller, new Reply(reply.status(), reply.headers(), out -> {}, false));
    }
    Runnable recheck = access.recheck(exchange, caller);
    return downloads.run(
        caller,
        () -> {
          ReplyStream.send(exchange.response(), reply, recheck);
          return true;
        });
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
