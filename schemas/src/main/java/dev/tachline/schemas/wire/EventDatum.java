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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One datum of {@code event.avsc}, read in the schema's order. The rules are applied only once all
 * of it is read, so that damaged bytes are called malformed, not blamed on a field.
 */
final class EventDatum implements Supplier<Event> {
  static final List<String> TYPES =
      List.of("start", "tokens", "end", "request", "heartbeat", "stages");

  static final List<Status> STATUSES =
      List.of(Status.OK, Status.ERROR, Status.CANCELLED, Status.THROTTLED, Status.INVALID);

  private static final int FIELDS_AFTER_HEAD = 23;

  private final EventHead head;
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

  /** Reads a datum. A tokens event that states nothing but its chunks takes a short cut. */
  static Supplier<Event> read(AvroInput in) throws IOException {
    EventHead head = new EventHead(in);
    return head.isTokens() && in.endsWithAbsent(FIELDS_AFTER_HEAD)
        ? head
        : new EventDatum(head, in);
  }

  private EventDatum(EventHead head, AvroInput in) throws IOException {
    this.head = head;
    model = in.optionalName();
    tenant = in.optionalName();
    node = in.optionalName();
    useCase = in.optionalName();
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
  @Override
  public Event get() {
    String requestId = head.requestId;
    long micros = head.micros();
    return switch (requireNonNullElse(head.type, "unknown")) {
      case "tokens" -> head.get();
      case "start" -> new Event.Start(requestId, micros, attribution(), input, stagesMicros);
      case "end" ->
          new Event.End(
              requestId, micros, head.required("chunks", chunks), attribution(), outcome());
      case "request" ->
          new Event.Request(
              requestId,
              micros,
              ttftMicros,
              e2eMicros,
              head.gapsMicros,
              head.counts,
              attribution(),
              outcome());
      case "stages" -> new Event.Stages(requestId, micros, stagesMicros);
      case "heartbeat" -> new Event.Heartbeat(micros);
      default ->
          throw new InvalidEventException(
              "type (\"unknown\") is not start, tokens, end or request.");
    };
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
