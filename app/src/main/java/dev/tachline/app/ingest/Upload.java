package dev.tachline.app.ingest;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Receives one post's body on the event loop, or refuses it as early as can be. */
final class Upload {
  private static final long IDLE_MILLIS = 30_000;
  private static final Set<String> ENCODINGS = Set.of("identity", "gzip", "x-gzip");

  private final Vertx vertx;
  private final RoutingContext context;
  private final HttpServerRequest request;
  private final PostedBody body;
  private final Consumer<Reply> replies;
  private long timer = -1;
  private boolean moved;

  /** The body was refused, lost or handed on. */
  private boolean settled;

  Upload(Vertx vertx, RoutingContext context, PostedBody body, Consumer<Reply> replies) {
    this.vertx = vertx;
    this.context = context;
    this.request = context.request();
    this.body = body;
    this.replies = replies;
  }

  /** Calls {@code whenWhole}, which must close the body, if all of it arrives. */
  void receive(Runnable whenWhole) {
    if (request.isEnded()) {
      whenWhole.run();
      return;
    }
    timer = vertx.setPeriodic(IDLE_MILLIS, id -> closeIfStalled());
    request.handler(this::take);
    request.exceptionHandler(fault -> abandon());
    context.addEndHandler(
        ended -> {
          if (ended.failed()) {
            abandon();
          }
        });
    request.endHandler(
        end -> {
          vertx.cancelTimer(timer);
          if (!settled) {
            settled = true;
            whenWhole.run();
          }
        });
    greet();
    request.resume();
  }

  private void greet() {
    String length = requireNonNullElse(request.getHeader("Content-Length"), "0");
    String encoding = requireNonNullElse(request.getHeader("Content-Encoding"), "identity");
    boolean waiting =
        "100-continue".equalsIgnoreCase(request.getHeader("Expect"))
            && request.version() != HttpVersion.HTTP_1_0;
    if (length.matches("[0-9]+") && Double.parseDouble(length) > PostedBody.MAX_BYTES) {
      refuse(Reply.tooLarge());
    } else if (!ENCODINGS.contains(encoding.toLowerCase(Locale.ROOT))) {
      refuse(Reply.error(415, "This Content-Encoding is not supported. Use gzip, or none."));
    } else if (waiting) {
      request.response().writeContinue();
    }
    if (settled && waiting) {
      // The body may never come, and the next request must not be taken for it.
      hangUp();
    }
  }

  /** After a refusal the rest is read and dropped: many clients read no answer until then. */
  private void take(Buffer bytes) {
    if (settled) {
      return;
    }
    moved = true;
    if (body.size() + (long) bytes.length() > PostedBody.MAX_BYTES) {
      refuse(Reply.tooLarge());
    } else if (!body.append(bytes)) {
      refuse(Reply.error(503, "Too much is being posted at once. Nothing was taken. Try again."));
    }
  }

  private void closeIfStalled() {
    if (!moved) {
      if (!settled) {
        refuse(Reply.error(408, "The body stopped arriving. Nothing was taken."));
      }
      hangUp();
    }
    moved = false;
  }

  private void hangUp() {
    vertx.cancelTimer(timer);
    if (request.version() == HttpVersion.HTTP_2) {
      request.response().reset();
    } else {
      request.connection().close();
    }
  }

  private void refuse(Reply reply) {
    settled = true;
    body.close();
    replies.accept(reply);
  }

  private void abandon() {
    vertx.cancelTimer(timer);
    if (!settled) {
      settled = true;
      body.close();
    }
  }
}
