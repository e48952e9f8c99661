package dev.tachline.schemas.wire;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One datum of {@code event.avsc}, read in the schema's order. The rules are applied only once all
 * of it is read, so that damaged bytes are called malformed, not blamed on a field.
 */
final class EventDatum {
  static final List<String> TYPES =
      List.of("start", "tokens", "end", "request", "heartbeat", "stages");

  static final List<Status> STATUSES =
      List.of(Status.OK, Status.ERROR, Status.CANCELLED, Status.THROTTLED, Status.INVALID);

  private static final long[] NO_GAPS = {};

  private final @Nullable String type;
  private final String requestId;
  private final long time;
  private final @Nullable String timeText;
  private final @Nullable Integer index;
  private final long @Nullable [] gapsMicros;
  private final int @Nullable [] counts;
  private final @Nullable String model;
  private final @Nullable String tenant;
  private final @Nullable String node;
  private final @Nullable String useCase;
  private final Map<String, String> labels;
  private final @Nullable String parentId;
  private final @Nullable String traceId;
  private final @Nullable Integer chunks;
  private final @Nullable Long ttftMicros;
  private final @Nullable Long e2eMicros;
  private final @Nullable Status status;
  private final @Nullable Integer httpStatus;
  private final @Nullable String errorType;
  private final @Nullable Long input;
  private final @Nullable Long cachedInput;
  private final @Nullable Long cacheWrite;
  private final @Nullable Long output;
  private final @Nullable Long reasoning;
  private final @Nullable Long timed;
  private final @Nullable Integer answerIndex;
  private final boolean estimated;
  private final boolean billable;
  private final Map<String, Long> stagesMicros;

  EventDatum(AvroInput in) throws IOException {
    type = in.symbol(TYPES);
    requestId = in.text();
    int spelling = in.choice(3);
    time = spelling == 0 ? in.number() : 0;
    timeText = spelling == 0 ? null : spelling == 1 ? Double.toString(in.real()) : in.text();
    index = in.optionalInteger();
    gapsMicros = in.present() ? in.longs() : null;
    counts = in.present() ? in.ints() : null;
    model = in.optionalText();
    tenant = in.optionalText();
    node = in.optionalText();
    useCase = in.optionalText();
    labels = in.present() ? in.map(AvroInput::text) : Map.of();
    parentId = in.optionalText();
    traceId = in.optionalText();
    chunks = in.optionalInteger();
    ttftMicros = in.optionalNumber();
    e2eMicros = in.optionalNumber();
    status = in.present() ? in.symbol(STATUSES) : Status.OK;
    httpStatus = in.optionalInteger();
    errorType = in.optionalText();
    input = in.optionalNumber();
    cachedInput = in.optionalNumber();
    cacheWrite = in.optionalNumber();
    output = in.optionalNumber();
    reasoning = in.optionalNumber();
    timed = in.optionalNumber();
    answerIndex = in.optionalInteger();
    estimated = in.present() && in.flag();
    billable = !in.present() || in.flag();
    stagesMicros = in.present() ? in.map(AvroInput::number) : Map.of();
  }

  // On JDK 17, NullAway cannot see that an array parameter in another module is nullable.
  @SuppressWarnings("NullAway")
  Event toEvent() {
    long micros = timeText == null ? EventTime.micros(time) : EventTime.micros(timeText);
    return switch (requireNonNullElse(type, "unknown")) {
      case "tokens" ->
          new Event.Tokens(
              requestId,
              micros,
              required("index", index),
              gapsMicros == null ? NO_GAPS : gapsMicros,
              counts);
      case "start" -> new Event.Start(requestId, micros, attribution(), input, stagesMicros);
      case "end" ->
          new Event.End(requestId, micros, required("chunks", chunks), attribution(), outcome());
      case "request" ->
          new Event.Request(
              requestId,
              micros,
              ttftMicros,
              e2eMicros,
              gapsMicros,
              counts,
              attribution(),
              outcome());
      case "stages" -> new Event.Stages(requestId, micros, stagesMicros);
      case "heartbeat" -> new Event.Heartbeat(micros);
      default ->
          throw new InvalidEventException(
              "type (\"unknown\") is not start, tokens, end or request.");
    };
  }

  private int required(String field, @Nullable Integer value) {
    if (value == null) {
      throw new InvalidEventException(field + " is missing. Every " + type + " event needs it.");
    }
    return value;
  }

  private Attribution attribution() {
    return new Attribution(model, tenant, node, useCase, labels, parentId, traceId);
  }

  private Outcome outcome() {
    if (status == null) {
      throw new InvalidEventException(
          "status (\"unknown\") is not ok, error, cancelled, throttled or invalid.");
    }
    StatedTokens tokens =
        new StatedTokens(input, cachedInput, cacheWrite, output, reasoning, timed);
    return new Outcome(
        status, httpStatus, errorType, tokens, answerIndex, estimated, billable, stagesMicros);
  }
}
