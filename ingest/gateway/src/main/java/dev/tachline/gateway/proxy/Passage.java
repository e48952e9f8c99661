package dev.tachline.gateway.proxy;

import dev.tachline.gateway.dialect.Ending;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;

/** What the proxy does with a request and its reply, besides moving their bytes. */
interface Passage {
  /** A reply's head, and what has been read of its body. */
  record Reply(HttpClientResponse response, BodyStart start) {
    static Reply unread(HttpClientResponse response) {
      return new Reply(response.pause(), BodyStart.NOTHING_YET);
    }
  }

  Future<Reply> send(Outbound outbound);

  /** Sees the reply's head, and may amend the headers for the caller. */
  default void begin(HttpClientResponse response, MultiMap callerHeaders) {}

  /** Returns the bytes for the caller. */
  default Buffer pass(Buffer read, long readNanos) {
    return read;
  }

  /** Ends a reply that has begun. */
  default Last end(Ending ending, MultiMap trailers) {
    return new Last(Buffer.buffer(), false);
  }

  /**
   * Ends a request whose reply never began.
   *
   * @param errorType why the upstream gave none, if it was at fault
   */
  default void endUnanswered(Ending ending, String errorType, boolean reachedUpstream) {}

  /** Any bytes that were held back, and whether the answer stopped before its end. */
  record Last(Buffer bytes, boolean cutShort) {}
}
