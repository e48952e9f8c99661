package dev.tachline.gateway.proxy;

import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.emitter.Arrival;
import dev.tachline.emitter.Generation;
import dev.tachline.emitter.Status;
import dev.tachline.gateway.dialect.Call;
import dev.tachline.gateway.dialect.Reading;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reports one metered request to the emitter. */
final class Stopwatch {
  final long arrivalNanos;
  final String id = UUID.randomUUID().toString();
  final TraceMark mark;

  private final Shared shared;
  private final HttpServerRequest request;
  private @Nullable Call call;
  private @Nullable Generation generation;
  private boolean named;
  private boolean answerBegun;

  Stopwatch(Shared shared, HttpServerRequest request, long arrivalNanos) {
    this.shared = shared;
    this.request = request;
    this.arrivalNanos = arrivalNanos;
    mark = TraceMark.of(id, request.headers());
  }

  void arrived(Call asked) {
    call = asked;
    if (!asked.mayGenerateNothing()) {
      generation();
    }
  }

  /** The reply's name for the model stands in where the request had none. */
  void name(@Nullable String model) {
    if (!named && model != null && generation != null) {
      named = true;
      generation.model(Caller.printable(model));
    }
  }

  void chunk(long readNanos, int tokens, boolean hasAnswerText) {
    if (hasAnswerText && !answerBegun) {
      answerBegun = true;
      generation().answerBegins();
    }
    generation().chunk(tokens, readNanos);
  }

  void finish(Reading reading) {
    if (!reading.generated() && generation == null) {
      shared.meters.unmetered();
      return;
    }
    Generation ending = generation();
    Outcome outcome = reading.outcome();
    StatedTokens tokens = outcome.tokens();
    state(tokens.input(), ending::inputTokens);
    state(tokens.cachedInput(), ending::cachedInputTokens);
    state(tokens.cacheWrite(), ending::cacheWriteTokens);
    state(tokens.output(), ending::outputTokens);
    state(tokens.reasoning(), ending::reasoningTokens);
    state(tokens.timed(), ending::timedTokens);
    state(outcome.httpStatus(), ending::httpStatus);
    outcome
        .stagesMicros()
        .forEach((stage, micros) -> ending.stage(stage, Duration.of(micros, ChronoUnit.MICROS)));
    ending
        .errorType(outcome.errorType())
        .estimated(outcome.estimated())
        .finish(Status.valueOf(outcome.status().name()), reading.finishNanos());
    shared.meters.finished(reading);
  }

  private Generation generation() {
    if (generation == null) {
      Naming naming = shared.settings.naming();
      String model = naming.model() != null || call == null ? naming.model() : call.model();
      Arrival arrival = shared.emitter.request(Caller.printable(model));
      generation =
          Caller.describe(arrival, naming, request.headers(), request.query())
              .id(id)
              .traceId(mark.traceId())
              .streamed(call != null && call.wantsStream())
              .start(arrivalNanos);
    }
    return generation;
  }

  private static <T> void state(@Nullable T value, Consumer<T> setter) {
    if (value != null) {
      setter.accept(value);
    }
  }
}
