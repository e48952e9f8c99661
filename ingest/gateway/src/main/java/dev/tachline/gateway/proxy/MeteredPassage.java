package dev.tachline.gateway.proxy;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Status;
import dev.tachline.gateway.dialect.Call;
import dev.tachline.gateway.dialect.Ending;
import dev.tachline.gateway.dialect.Reading;
import dev.tachline.gateway.dialect.ReplyReader;
import dev.tachline.gateway.dialect.Route;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Times a generation, and gives exactly one record of it. */
final class MeteredPassage implements Passage {
  private static final String ID_HEADER = "X-Tachline-Request-Id";

  private final Stopwatch stopwatch;
  private final Upload upload;
  private @Nullable ReplyReader reader;

  MeteredPassage(Shared shared, HttpServerRequest request, Route route, long arrivalNanos) {
    stopwatch = new Stopwatch(shared, request, arrivalNanos);
    upload = new Upload(shared, request, route);
    request.response().putHeader(ID_HEADER, stopwatch.id);
  }

  @Override
  public Future<Reply> send(Outbound outbound) {
    MultiMap headers = outbound.headers();
    stopwatch.mark.writeTo(headers);
    return upload.send(outbound, headers, stopwatch::arrived);
  }

  @Override
  public void begin(HttpClientResponse response, MultiMap callerHeaders) {
    reader =
        new ReplyReader(
            requireNonNull(upload.call()),
            response.statusCode(),
            response.headers(),
            upload.addedUsageChunk(),
            this::chunk);
    if (reader.altersBytes()) {
      callerHeaders.remove(HttpHeaders.CONTENT_LENGTH);
    }
    upload.release();
  }

  @Override
  public Buffer pass(Buffer read, long readNanos) {
    byte[] given = read.getBytes();
    byte[] passed = requireNonNull(reader).read(given, readNanos);
    return Arrays.equals(passed, given) ? read : Buffer.buffer(passed);
  }

  @Override
  public Last end(Ending ending, MultiMap trailers) {
    ReplyReader ended = requireNonNull(reader);
    trailers.forEach(ended::trailer);
    byte[] last = ended.end(ending);
    Reading reading = ended.reading(ending, stopwatch.arrivalNanos, System.nanoTime());
    stopwatch.name(ended.model());
    stopwatch.finish(reading);
    return new Last(Buffer.buffer(last), reading.wasCutShort());
  }

  @Override
  public void endUnanswered(Ending ending, String errorType, boolean reachedUpstream) {
    upload.release();
    Call sent = reachedUpstream ? upload.call() : null;
    long now = System.nanoTime();
    stopwatch.finish(
        switch (ending) {
          case CALLER_LEFT -> Reading.unanswered(sent, Status.CANCELLED, null, null, now);
          case PROXY_STOPPED -> Reading.unanswered(sent, Status.ERROR, null, "proxy_stopped", now);
          default -> Reading.unanswered(null, Status.ERROR, BadGateway.STATUS, errorType, now);
        });
  }

  private void chunk(long readNanos, int tokens, boolean hasAnswerText) {
    stopwatch.name(requireNonNull(reader).model());
    stopwatch.chunk(readNanos, tokens, hasAnswerText);
  }
}
