package dev.tachline.app.route;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Sends a reply. The head goes with the first piece, so an early fault still gets its status. */
final class ReplyStream extends OutputStream {
  private static final int PIECE_BYTES = 256 * 1024;
  private static final int STALLED_SECONDS = 120;
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final HttpServerResponse response;
  private final Reply reply;
  private final Runnable recheck;
  private Buffer piece = Buffer.buffer();
  private long sentNanos = System.nanoTime();

  /** The caller went away, or stopped reading. */
  static final class CallerLeftException extends IOException {
    private static final long serialVersionUID = 1;

    CallerLeftException(Throwable cause) {
      super(cause);
    }
  }

  private ReplyStream(HttpServerResponse response, Reply reply, Runnable recheck) {
    this.recheck = recheck;
    this.response = response;
    this.reply = reply;
  }

  /**
   * Blocks only if the reply is streamed. {@code recheck} runs before each piece, and may throw.
   */
  static void send(HttpServerResponse response, Reply reply, Runnable recheck) throws IOException {
    if (response.headWritten() || response.closed()) {
      return;
    }
    ReplyStream stream = new ReplyStream(response, reply, recheck);
    reply.body().writeTo(stream);
    recheck.run();
    stream.head().end(stream.piece);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    piece.appendBytes(bytes, offset, length);
    if (reply.streamed() && piece.length() >= PIECE_BYTES) {
      sendPiece();
    }
  }

  /**
   * A body that is long in the making calls this. Even an empty piece holds off the idle timeout.
   */
  @Override
  public void flush() throws IOException {
    if (reply.streamed() && System.nanoTime() - sentNanos > QUIET_NANOS) {
      sendPiece();
    }
  }

  private void sendPiece() throws IOException {
    recheck.run();
    sentNanos = System.nanoTime();
    if (!response.headWritten()) {
      head().setChunked(true);
    }
    try {
      response
          .write(piece)
          .toCompletionStage()
          .toCompletableFuture()
          .get(STALLED_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      throw new CallerLeftException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    piece = Buffer.buffer();
  }

  private HttpServerResponse head() {
    if (!response.headWritten()) {
      response.setStatusCode(reply.status());
      reply.headers().forEach(response::putHeader);
    }
    return response;
  }
}
