package dev.tachline.gateway.proxy;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One request on its way to the upstream. */
final class Outbound {
  /** A connection that fails this soon was most likely closed before the request reached it. */
  private static final long STALE_NANOS = Duration.ofSeconds(1).toNanos();

  private final UpstreamClient client;
  private final HttpServerRequest request;
  private @Nullable HttpClientRequest current;
  private boolean begun;
  private boolean cancelled;

  Outbound(UpstreamClient client, HttpServerRequest request) {
    this.client = client;
    this.request = request;
  }

  MultiMap headers() {
    return client.headersFor(request);
  }

  /** Sends the start of the body, then whatever the caller has yet to send. */
  Future<HttpClientResponse> send(MultiMap headers, BodyStart body) {
    begun = true;
    return attempt(headers, body, body.isWhole() && UpstreamClient.isRepeatable(request));
  }

  boolean hasBegun() {
    return begun;
  }

  boolean reachedUpstream() {
    return current != null;
  }

  /** Closes the connection, which is how an LLM server is told to stop. */
  void cancel() {
    cancelled = true;
    if (current != null) {
      current.reset();
    }
  }

  /** Gives up a body that is half sent, which leaves its connection of no use. */
  void abandon() {
    if (current != null) {
      current.connection().close();
    }
  }

  private Future<HttpClientResponse> attempt(MultiMap headers, BodyStart body, boolean mayRepeat) {
    return client
        .open(request, headers)
        .compose(
            opened -> {
              opened.exceptionHandler(reportedByTheResponse -> {});
              if (cancelled) {
                opened.reset();
                return Future.failedFuture("The caller left.");
              }
              current = opened;
              boolean mayBeStale = !client.isFirstOnConnection(opened) && mayRepeat;
              long sentNanos = System.nanoTime();
              write(opened, body);
              return opened
                  .response()
                  .recover(
                      fault ->
                          mayBeStale && !cancelled && System.nanoTime() - sentNanos < STALE_NANOS
                              ? attempt(headers, body, false)
                              : Future.failedFuture(fault));
            });
  }

  private void write(HttpClientRequest opened, BodyStart body) {
    if (!body.isWhole()) {
      opened.setChunked(!opened.headers().contains(HttpHeaders.CONTENT_LENGTH));
      opened.write(Buffer.buffer(body.bytes()));
      request.pipe().endOnFailure(false).to(opened);
    } else if (body.bytes().length == 0) {
      opened.end();
    } else {
      opened.putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(body.bytes().length));
      opened.end(Buffer.buffer(body.bytes()));
    }
  }
}
