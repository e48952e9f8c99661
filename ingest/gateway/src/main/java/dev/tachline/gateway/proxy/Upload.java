package dev.tachline.gateway.proxy;

import dev.tachline.gateway.dialect.Call;
import dev.tachline.gateway.dialect.Coding;
import dev.tachline.gateway.dialect.RequestBody;
import dev.tachline.gateway.dialect.Route;
import dev.tachline.gateway.dialect.UsageAsk;
import dev.tachline.gateway.proxy.Passage.Reply;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The body of a metered request. It is held until the reply begins, to be read, to have usage asked
 * for, and to be sent again if that is refused. One that is too large to hold is streamed as it is.
 */
final class Upload {
  /** More than this is parsed off the event loop, where it would delay other requests' chunks. */
  private static final int SMALL_BYTES = 64 << 10;

  private static final int MAX_REFUSAL_BYTES = 1 << 20;

  private final Shared shared;
  private final HttpServerRequest request;
  private final Route route;
  private final @Nullable String encoding;
  private @Nullable Call call;
  private int heldBytes;
  private boolean released;
  private boolean addedUsageChunk;

  private record Attempt(
      Outbound outbound, MultiMap headers, RequestBody body, UsageAsk most, boolean afterRefusal) {
    Attempt withLess() {
      return new Attempt(outbound, headers, body, body.lacking(most).less(), true);
    }
  }

  Upload(Shared shared, HttpServerRequest request, Route route) {
    this.shared = shared;
    this.request = request;
    this.route = route;
    encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
  }

  Future<Reply> send(Outbound outbound, MultiMap headers, Consumer<Call> onRead) {
    if (headers.contains(HttpHeaders.ACCEPT_ENCODING)) {
      String accepted = String.join(",", headers.getAll(HttpHeaders.ACCEPT_ENCODING));
      headers.set(HttpHeaders.ACCEPT_ENCODING, Coding.onlyReadable(accepted));
    }
    return BodyStart.read(request, this::mayHold)
        .compose(
            start ->
                compute(() -> new RequestBody(route, start.bytes(), encoding))
                    .compose(body -> forward(outbound, headers, start, body, onRead)));
  }

  /** Null until the body has been read. */
  @Nullable Call call() {
    return call;
  }

  boolean addedUsageChunk() {
    return addedUsageChunk;
  }

  void release() {
    released = true;
    shared.freeUploadBytes.addAndGet(heldBytes);
    heldBytes = 0;
  }

  private Future<Reply> forward(
      Outbound outbound,
      MultiMap headers,
      BodyStart start,
      RequestBody body,
      Consumer<Call> onRead) {
    if (released) {
      return Future.failedFuture("The caller left.");
    }
    call = body.call();
    onRead.accept(call);
    if (start.isWhole()) {
      return attempt(new Attempt(outbound, headers, body, shared.asking.most(body), false));
    }
    shared.meters.trouble(
        "large_body",
        "A request's body was over 32 MiB, or memory was short. It was passed on without asking for"
            + " usage.");
    return outbound.send(headers, start).map(Reply::unread);
  }

  private Future<Reply> attempt(Attempt attempt) {
    RequestBody body = attempt.body();
    addedUsageChunk = body.lacking(attempt.most()) != UsageAsk.NOTHING && !body.asksForUsage();
    return compute(() -> new BodyStart(body.asking(attempt.most()), true))
        .compose(bytes -> attempt.outbound().send(attempt.headers(), bytes))
        .compose(response -> judge(attempt, response));
  }

  private Future<Reply> judge(Attempt attempt, HttpClientResponse response) {
    RequestBody body = attempt.body();
    if (response.statusCode() / 100 == 2) {
      shared.asking.accepted(
          body, attempt.most(), attempt.afterRefusal(), response.getHeader(HttpHeaders.SERVER));
    }
    if (body.lacking(attempt.most()) == UsageAsk.NOTHING
        || !UsageAsking.mayBeRefusal(response.statusCode())) {
      return Future.succeededFuture(Reply.unread(response));
    }
    return BodyStart.read(response, bytes -> bytes < MAX_REFUSAL_BYTES)
        .compose(
            error -> {
              String coding = response.getHeader(HttpHeaders.CONTENT_ENCODING);
              byte[] text = Coding.decodeStart(coding, error.bytes(), MAX_REFUSAL_BYTES);
              return error.isWhole() && shared.asking.isRefusal(body, text)
                  ? attempt(attempt.withLess())
                  : Future.succeededFuture(new Reply(response, error));
            });
  }

  private boolean mayHold(int bytes) {
    if (released) {
      return false;
    }
    long freeBytes = shared.freeUploadBytes.addAndGet(heldBytes - (long) bytes);
    heldBytes = bytes;
    return bytes <= SMALL_BYTES || (bytes <= RequestBody.MAX_BYTES && freeBytes >= 0);
  }

  private <T> Future<T> compute(Supplier<T> work) {
    if (heldBytes <= SMALL_BYTES && encoding == null) {
      return Future.succeededFuture(work.get());
    }
    // In turn, which bounds the memory that decoding and parsing take.
    return Vertx.currentContext().executeBlocking(work::get, true);
  }
}
