package dev.tachline.gateway.dialect;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.Status;
import org.jspecify.annotations.Nullable;

/** Follows the frames of one reply, and says in the end how it went. */
final class Observer {
  final Answer answer;

  private final int httpStatus;
  private final ChunkListener listener;
  private long readNanos;
  private @Nullable Long firstChunkNanos;
  private @Nullable Long lastFrameNanos;
  private boolean readable = true;
  private boolean hasJson;
  private @Nullable JsonNode lastEvent;

  /** Whether the frame that ends the stream may have been among what could not be read. */
  private boolean blind;

  Observer(Call call, int httpStatus, ChunkListener listener) {
    this.httpStatus = httpStatus;
    this.listener = listener;
    answer = new Answer(call, this::chunk);
  }

  void stamp(long nanos) {
    readNanos = nanos;
  }

  void goBlind() {
    readable = false;
    blind = true;
  }

  /** Returns whether the frame holds nothing but usage. Never throws. */
  boolean frame(Framer.Kind kind, JsonOutline json) {
    lastEvent = null;
    answer.streamed |= kind != Framer.Kind.BARE;
    if (!answer.ended) {
      lastFrameNanos = readNanos;
    }
    if (json.isTooLarge()) {
      goBlind();
      return false;
    }
    String text = json.text();
    if (text.equals("[DONE]")) {
      // The Responses API has a last event of its own, which this cannot stand in for.
      answer.ended |= answer.call.route().dialect() == Dialect.OPENAI;
      return false;
    }
    try {
      JsonNode frame = Json.MAPPER.readTree(text);
      hasJson |= frame.isObject();
      read(frame, kind == Framer.Kind.ERROR_EVENT);
      answer.characters += json.clippedBytes();
      lastEvent = kind == Framer.Kind.EVENT ? frame : null;
      return kind == Framer.Kind.EVENT && OpenAiFrames.holdsOnlyUsage(frame);
    } catch (JsonProcessingException | RuntimeException e) {
      // Not logged: a parser's message quotes the answer.
      readable = false;
      if (kind == Framer.Kind.ERROR_EVENT) {
        answer.fail(Json.MAPPER.missingNode());
      }
      return false;
    }
  }

  /** The last frame, if it was an ordinary event that could be read. */
  @Nullable JsonNode lastEvent() {
    return lastEvent;
  }

  /** Takes an ordinary event that is like an earlier one, and needs no parsing. Never throws. */
  void event(JsonNode frame) {
    if (!answer.ended) {
      lastFrameNanos = readNanos;
    }
    try {
      read(frame, false);
    } catch (RuntimeException e) {
      readable = false;
    }
  }

  Reading finish(Ending ending, boolean stopsInValue, long arrivalNanos, long nowNanos) {
    boolean accepted = httpStatus / 100 == 2;
    Verdict verdict =
        accepted ? judge(ending, stopsInValue) : Verdict.ofRefusal(httpStatus, answer.errorType);
    boolean isOk = verdict.status() == Status.OK;
    Counts counts =
        accepted && !verdict.equals(Verdict.NO_ANSWER)
            ? Counts.of(answer, isOk && (answer.ended || ending == Ending.WHOLE))
            : Counts.NOTHING;
    // A server may hold the connection for a while after its last word.
    long finishNanos = isOk && !blind && lastFrameNanos != null ? lastFrameNanos : nowNanos;
    Long ttftMicros = firstChunkNanos == null ? null : (firstChunkNanos - arrivalNanos) / 1000;
    Long e2eMicros = isOk ? (finishNanos - arrivalNanos) / 1000 : null;
    Outcome outcome =
        new Outcome(
            verdict.status(),
            httpStatus,
            verdict.errorType(),
            counts.tokens(),
            null,
            counts.estimated(),
            true,
            answer.stages.micros(answer.streamed, ttftMicros, e2eMicros));
    return new Reading(outcome, finishNanos, !answer.generatedNothing, readable);
  }

  private Verdict judge(Ending ending, boolean stopsInValue) {
    boolean looksWhole = blind || (!answer.streamed && !stopsInValue);
    boolean isNoAnswer = ending == Ending.WHOLE && looksWhole && !blind && !hasJson;
    return isNoAnswer ? Verdict.NO_ANSWER : Verdict.of(answer, ending, looksWhole);
  }

  private void read(JsonNode frame, boolean isErrorEvent) {
    JsonNode error = frame.path("error");
    if (error.isObject() ? !error.isEmpty() : !Json.text(error).isEmpty()) {
      answer.fail(error);
    } else if (isErrorEvent
        || Json.text(frame.path("type")).equals("error")
        || Json.text(frame.path("object")).equals("error")) {
      answer.fail(frame);
    }
    if (httpStatus / 100 == 2 && !(answer.ended && answer.streamed)) {
      answer.call.route().dialect().read(frame, answer);
      answer.ended |= !answer.streamed;
    }
  }

  private void chunk(Piece piece, int tokens) {
    if (firstChunkNanos == null) {
      firstChunkNanos = readNanos;
    }
    listener.chunk(readNanos, tokens, piece.hasAnswer());
  }
}
