package dev.tachline.gateway.otlp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.gateway.read.imported.Fields;
import dev.tachline.gateway.read.imported.Retelling;
import dev.tachline.gateway.read.imported.Verdict;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The times, counts and outcome of one span. Each method refuses a bad value by its name. */
final class SpanFigures {
  private static final double SECOND_MICROS = 1e6;

  /** An error.type is meant to be a class or a code. Any other text could quote a prompt. */
  private static final Pattern ERROR_NAME = Pattern.compile("[\\w.$:/-]{1,128}");

  private static final Pattern CANCELLATION =
      Pattern.compile("(?i)cancel|abort(error)?\\b|GeneratorExit");

  private final Span span;
  private final Fields fields;

  SpanFigures(Span span) {
    this.span = span;
    this.fields = Fields.of(span.attributes);
  }

  /** Null if the span has no stage to add. */
  Event.@Nullable Stages stagesFor(String requestId) {
    Map<String, Long> stages = stagesMicros();
    return stages.isEmpty()
        ? null
        : new Event.Stages(requestId, timeMicros("startTimeUnixNano", span.startNanos), stages);
  }

  // On JDK 17, NullAway cannot see that an array parameter in another module is nullable.
  @SuppressWarnings("NullAway")
  Event.Request request(Attribution names) {
    StatedTokens tokens = tokens();
    String id = SpanIds.requestId(span, tokens);
    long arrival = timeMicros("startTimeUnixNano", span.startNanos);
    Long ttft = fields.micros(key(Attributes.TTFT), SECOND_MICROS);
    long e2e = e2eMicros(arrival);
    Verdict verdict = verdict();
    boolean noToken = ttft != null && ttft == 0;
    Long finish = ttft == null ? e2e : Retelling.finishMicros(e2e, ttft);
    return new Event.Request(
        id,
        arrival,
        noToken ? null : ttft,
        noToken ? null : finish,
        null,
        null,
        names,
        new Outcome(
            verdict.status(),
            verdict.httpStatus(),
            verdict.errorType(),
            tokens,
            null,
            false,
            true,
            stagesMicros()));
  }

  /** An engine's span stays open a little past the finish that it reports. */
  private long e2eMicros(long arrivalMicros) {
    Long stated = fields.micros(Attributes.E2E, SECOND_MICROS);
    if (stated != null && isUnset(span.endNanos)) {
      return stated;
    }
    long end = timeMicros("endTimeUnixNano", span.endNanos);
    if (end < arrivalMicros) {
      throw new InvalidEventException(
          "endTimeUnixNano (%s) is before startTimeUnixNano (%s)."
              .formatted(span.endNanos, span.startNanos));
    }
    return stated != null ? stated : end - arrivalMicros;
  }

  private Map<String, Long> stagesMicros() {
    Map<String, Long> stages = new HashMap<>();
    Map.of("queue", Attributes.QUEUE, "prefill", Attributes.PREFILL)
        .forEach(
            (name, key) -> stages.compute(name, (same, none) -> fields.micros(key, SECOND_MICROS)));
    return stages;
  }

  private StatedTokens tokens() {
    return new StatedTokens(
        fields.count(key(Attributes.INPUT)),
        fields.count(key(Attributes.CACHED)),
        fields.count(key(Attributes.CACHE_WRITE)),
        fields.count(key(Attributes.OUTPUT)),
        fields.count(key(Attributes.REASONING)),
        null);
  }

  private Verdict verdict() {
    String type = requireNonNullElse(fields.text(Attributes.ERROR_TYPE), "");
    String reasons = requireNonNullElse(fields.text(Attributes.FINISH_REASONS), "");
    if (CANCELLATION.matcher(type + " " + reasons).find()) {
      return Verdict.CANCELLED;
    }
    for (String code :
        Arrays.asList(fields.text(key(Attributes.HTTP_STATUS)), type, codeOf(type))) {
      Verdict byCode = Verdict.failure(code, null);
      if (byCode.httpStatus() != null) {
        return byCode;
      }
    }
    if (span.statusCode != Span.STATUS_ERROR && type.isEmpty() && !reasons.contains("error")) {
      return Verdict.OK;
    }
    return new Verdict(Status.ERROR, null, ERROR_NAME.matcher(type).matches() ? type : "other");
  }

  /** OpenAI's and Anthropic's clients raise one class for each status code. */
  private static @Nullable String codeOf(String errorType) {
    return switch (errorType.substring(errorType.lastIndexOf('.') + 1)) {
      case "BadRequestError" -> "400";
      case "AuthenticationError" -> "401";
      case "PermissionDeniedError" -> "403";
      case "NotFoundError" -> "404";
      case "UnprocessableEntityError" -> "422";
      case "RateLimitError" -> "429";
      default -> null;
    };
  }

  private String key(List<String> names) {
    return fields.firstOf(names.toArray(String[]::new));
  }

  private static long timeMicros(String field, String nanos) {
    if (isUnset(nanos)) {
      throw new InvalidEventException(field + " is missing.");
    }
    return requireNonNull(Fields.of(Map.of(field, nanos)).epochMicrosOfNanos(field));
  }

  private static boolean isUnset(String nanos) {
    return nanos.isBlank() || nanos.equals("0");
  }
}
