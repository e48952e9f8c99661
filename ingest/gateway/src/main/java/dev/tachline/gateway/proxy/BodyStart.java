package dev.tachline.gateway.proxy;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.ReadStream;
import java.io.ByteArrayOutputStream;
import java.util.function.IntPredicate;

/**
 * What has been read of a body. Unless that is the whole, its stream is paused at the rest.
 *
 * @param bytes not copied
 */
@SuppressWarnings("ArrayRecordComponent") // A prompt may have megabytes.
record BodyStart(byte[] bytes, boolean isWhole) {
  static final BodyStart NOTHING_YET = new BodyStart(new byte[0], false);
  static final BodyStart NO_BODY = new BodyStart(new byte[0], true);

  /** Reads to the end, or until {@code mayHold} refuses the number of bytes so far. */
  static Future<BodyStart> read(ReadStream<Buffer> stream, IntPredicate mayHold) {
    Promise<BodyStart> result = Promise.promise();
    ByteArrayOutputStream held = new ByteArrayOutputStream();
    stream.exceptionHandler(result::tryFail);
    stream.endHandler(
        end -> {
          // The handlers would keep the body on the heap for as long as the reply streams.
          stream.handler(null).endHandler(null).exceptionHandler(null);
          result.tryComplete(new BodyStart(held.toByteArray(), true));
        });
    stream.handler(
        read -> {
          held.writeBytes(read.getBytes());
          if (!mayHold.test(held.size())) {
            stream.pause();
            result.tryComplete(new BodyStart(held.toByteArray(), false));
          }
        });
    return result.future();
  }
}
