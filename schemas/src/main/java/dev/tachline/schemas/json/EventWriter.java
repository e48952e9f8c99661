package dev.tachline.schemas.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes an event's fields, always in the same order. */
final class EventWriter {
  private final JsonGenerator json;

  EventWriter(JsonGenerator json) {
    this.json = json;
  }

  void write(Event event) throws IOException {
    json.writeStartObject();
    if (event instanceof Event.Tokens tokens) {
      header("tokens", event);
      put(Field.INDEX, tokens.index());
      chunks(tokens.gapsMicros().length == 0 ? null : tokens.gapsMicros(), tokens.counts());
    } else if (event instanceof Event.Start start) {
      header("start", event);
      attribution(start.attribution());
      put(Field.INPUT_TOKENS, start.inputTokens());
      named(Field.STAGES_US, start.stagesMicros());
    } else if (event instanceof Event.End end) {
      header("end", event);
      put(Field.CHUNKS, end.chunks());
      attribution(end.attribution());
      outcome(end.outcome());
    } else if (event instanceof Event.Request request) {
      header("request", event);
      attribution(request.attribution());
      put(Field.TTFT_US, request.ttftMicros());
      put(Field.E2E_US, request.e2eMicros());
      chunks(request.gapsMicros(), request.counts());
      outcome(request.outcome());
    } else if (event instanceof Event.Stages stages) {
      header("stages", event);
      named(Field.STAGES_US, stages.stagesMicros());
    } else {
      header("heartbeat", event);
    }
    json.writeEndObject();
  }

  private void header(String type, Event event) throws IOException {
    put(Field.TYPE, type);
    put(Field.REQUEST_ID, event.requestId());
    // A bare number is read by its size, which would misplace a time before 1973.
    put(Field.TIME, Micros.toInstant(event.timeMicros()).toString());
  }

  private void attribution(Attribution attribution) throws IOException {
    put(Field.MODEL, attribution.model());
    put(Field.TENANT, attribution.tenant());
    put(Field.NODE, attribution.node());
    put(Field.USE_CASE, attribution.useCase());
    named(Field.LABELS, attribution.labels());
    put(Field.PARENT_ID, attribution.parentId());
    put(Field.TRACE_ID, attribution.traceId());
  }

  private void chunks(long @Nullable [] gapsMicros, int @Nullable [] counts) throws IOException {
    if (gapsMicros != null) {
      json.writeFieldName(Field.GAPS_US.key);
      json.writeArray(gapsMicros, 0, gapsMicros.length);
    }
    if (counts != null) {
      json.writeFieldName(Field.COUNTS.key);
      json.writeArray(counts, 0, counts.length);
    }
  }

  private void outcome(Outcome outcome) throws IOException {
    StatedTokens tokens = outcome.tokens();
    put(Field.STATUS, outcome.status() == Status.OK ? null : outcome.status().key());
    put(Field.HTTP_STATUS, outcome.httpStatus());
    put(Field.ERROR_TYPE, outcome.errorType());
    put(Field.INPUT_TOKENS, tokens.input());
    put(Field.CACHED_INPUT_TOKENS, tokens.cachedInput());
    put(Field.CACHE_WRITE_TOKENS, tokens.cacheWrite());
    put(Field.OUTPUT_TOKENS, tokens.output());
    put(Field.REASONING_TOKENS, tokens.reasoning());
    put(Field.TIMED_TOKENS, tokens.timed());
    put(Field.ANSWER_INDEX, outcome.answerIndex());
    put(Field.ESTIMATED, outcome.estimated() ? true : null);
    put(Field.BILLABLE, outcome.billable() ? null : false);
    named(Field.STAGES_US, outcome.stagesMicros());
  }

  private void named(Field field, Map<String, ?> entries) throws IOException {
    if (!entries.isEmpty()) {
      json.writeObjectFieldStart(field.key);
      for (Map.Entry<String, ?> entry : new TreeMap<>(entries).entrySet()) {
        json.writeObjectField(entry.getKey(), entry.getValue());
      }
      json.writeEndObject();
    }
  }

  private void put(Field field, @Nullable Object scalar) throws IOException {
    if (scalar != null) {
      json.writeObjectField(field.key, scalar);
    }
  }
}
