package dev.tachline.gateway.proxy;

import dev.tachline.gateway.dialect.Ending;
import io.vertx.core.Context;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** One request and its reply, relayed read by read at the slower side's pace, on one event loop. */
final class Exchange {
  private final Shared shared;
  private final HttpServerRequest request;
  private final HttpServerResponse response;
  private final Outbound outbound;
  private final Passage passage;
  private final Context context = Vertx.currentContext();
  private @Nullable HttpClientResponse reply;
  private boolean over;

  Exchange(Shared shared, HttpServerRequest request, Outbound outbound, Passage passage) {
    this.shared = shared;
    this.request = request;
    this.response = request.response();
    this.outbound = outbound;
    this.passage = passage;
  }

  void start() {
    shared.open.add(this);
    response.closeHandler(closed -> end(Ending.CALLER_LEFT));
    passage.send(outbound).onComplete(this::relay, this::noReply);
  }

  /** From any thread. */
  void stop() {
    context.runOnContext(now -> end(Ending.PROXY_STOPPED));
  }

  private void relay(Passage.Reply head) {
    if (over) {
      return;
    }
    HttpClientResponse upstream = head.response();
    MultiMap headers = EndToEndHeaders.of(upstream.headers());
    passage.begin(upstream, headers);
    reply = upstream;
    response.setStatusCode(upstream.statusCode()).setStatusMessage(upstream.statusMessage());
    response.headers().addAll(headers);
    if (mayHaveBody(upstream)) {
      response.setChunked(!headers.contains(HttpHeaders.CONTENT_LENGTH));
      // The head goes at once: the first token may be minutes away.
      response.write(Buffer.buffer());
    }
    pass(Buffer.buffer(head.start().bytes()));
    if (head.start().isWhole()) {
      end(Ending.WHOLE);
      return;
    }
    response.drainHandler(drained -> upstream.resume());
    upstream
        .exceptionHandler(fault -> end(Ending.UPSTREAM_BROKE))
        .endHandler(ended -> end(Ending.WHOLE))
        .handler(this::pass)
        .resume();
  }

  private void pass(Buffer read) {
    long readNanos = System.nanoTime();
    if (over || read.length() == 0) {
      return;
    }
    write(passage.pass(read, readNanos));
    if (reply != null && response.writeQueueFull()) {
      reply.pause();
    }
  }

  private void write(Buffer bytes) {
    if (bytes.length() > 0) {
      response.write(bytes);
    }
  }

  private void noReply(Throwable fault) {
    if (over) {
      return;
    }
    if (!request.isEnded() && !outbound.hasBegun()) {
      // The fault was in the caller's own upload.
      end(Ending.CALLER_LEFT);
      return;
    }
    over = true;
    BadGateway bad = BadGateway.of(shared.settings.upstream(), fault, outbound.reachedUpstream());
    shared.meters.trouble(bad.type(), bad.warning());
    passage.endUnanswered(Ending.UPSTREAM_BROKE, bad.type(), outbound.reachedUpstream());
    bad.send(response);
    dropUpload();
    shared.open.remove(this);
  }

  private void end(Ending ending) {
    if (over) {
      return;
    }
    over = true;
    try {
      if (ending != Ending.WHOLE) {
        outbound.cancel();
      }
      if (reply == null) {
        passage.endUnanswered(ending, "", outbound.reachedUpstream());
        request.connection().close();
      } else {
        endReply(reply, ending);
      }
    } finally {
      shared.open.remove(this);
    }
  }

  private void endReply(HttpClientResponse upstream, Ending ending) {
    MultiMap trailers = ending == Ending.WHOLE ? upstream.trailers() : HttpHeaders.headers();
    Passage.Last last = passage.end(ending, trailers);
    // A body that runs until the connection closes ends the same way whole or cut.
    boolean wasCut = last.cutShort() && !EndToEndHeaders.frameABody(upstream.headers());
    if (ending != Ending.CALLER_LEFT) {
      write(last.bytes());
    }
    if (ending != Ending.WHOLE || wasCut) {
      response.reset();
      return;
    }
    if (!trailers.isEmpty()) {
      response.trailers().addAll(trailers);
    }
    boolean endsByClosing =
        request.version() == HttpVersion.HTTP_1_0
            && !response.headers().contains(HttpHeaders.CONTENT_LENGTH);
    response.end();
    if (endsByClosing) {
      request.connection().close();
    }
    dropUpload();
  }

  /** An upstream may answer before it has the whole body. */
  private void dropUpload() {
    if (!request.isEnded()) {
      outbound.abandon();
      request.handler(unwanted -> {}).endHandler(ended -> {}).resume();
    }
  }

  private boolean mayHaveBody(HttpClientResponse upstream) {
    return !request.method().equals(HttpMethod.HEAD)
        && upstream.statusCode() != 204
        && upstream.statusCode() != 304;
  }
}
