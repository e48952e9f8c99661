package dev.tachline.schemas.wire;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.io.IOException;
import java.util.Map;

/** Writes {@code event.avsc}. */
final class EventEncoder {
  /** How many optional fields each stretch of the schema has. */
  private static final int CHUNK_FIELDS = 3;

  private static final int ATTRIBUTION_FIELDS = 7;
  private static final int LENGTH_FIELDS = 3;
  private static final int OUTCOME_FIELDS = 13;

  private EventEncoder() {}

  static void write(AvroOutput out, Event event) throws IOException {
    if (event instanceof Event.Tokens tokens) {
      header(out, "tokens", event);
      out.optionalNumber(tokens.index());
      out.optional(tokens.gapsMicros().length == 0 ? null : tokens.gapsMicros(), AvroOutput::longs);
      out.optional(tokens.counts(), AvroOutput::ints);
      out.absent(ATTRIBUTION_FIELDS + LENGTH_FIELDS + OUTCOME_FIELDS);
    } else if (event instanceof Event.Start start) {
      header(out, "start", event);
      out.absent(CHUNK_FIELDS);
      attribution(out, start.attribution());
      out.absent(LENGTH_FIELDS);
      StatedTokens tokens = StatedTokens.of(start.inputTokens(), null);
      outcome(
          out, new Outcome(Status.OK, null, null, tokens, null, false, true, start.stagesMicros()));
    } else if (event instanceof Event.End end) {
      header(out, "end", event);
      out.absent(CHUNK_FIELDS);
      attribution(out, end.attribution());
      out.optionalNumber(end.chunks());
      out.absent(2);
      outcome(out, end.outcome());
    } else if (event instanceof Event.Request request) {
      header(out, "request", event);
      out.absent(1);
      out.optional(request.gapsMicros(), AvroOutput::longs);
      out.optional(request.counts(), AvroOutput::ints);
      attribution(out, request.attribution());
      out.absent(1);
      out.optionalNumber(request.ttftMicros());
      out.optionalNumber(request.e2eMicros());
      outcome(out, request.outcome());
    } else if (event instanceof Event.Stages stages) {
      header(out, "stages", event);
      out.absent(CHUNK_FIELDS + ATTRIBUTION_FIELDS + LENGTH_FIELDS + OUTCOME_FIELDS - 1);
      optionalMap(out, stages.stagesMicros(), AvroOutput::number);
    } else {
      header(out, "heartbeat", event);
      out.absent(CHUNK_FIELDS + ATTRIBUTION_FIELDS + LENGTH_FIELDS + OUTCOME_FIELDS);
    }
  }

  private static void header(AvroOutput out, String type, Event event) throws IOException {
    out.symbol(EventDatum.TYPES, type);
    out.text(event.requestId());
    long micros = event.timeMicros();
    if (Micros.isReadAsMicros(micros)) {
      out.number(0);
      out.number(micros);
    } else {
      // As a number, this time would be read in another unit.
      out.number(2);
      out.text(Micros.toInstant(micros).toString());
    }
  }

  private static void attribution(AvroOutput out, Attribution attribution) throws IOException {
    out.optionalText(attribution.model());
    out.optionalText(attribution.tenant());
    out.optionalText(attribution.node());
    out.optionalText(attribution.useCase());
    optionalMap(out, attribution.labels(), AvroOutput::text);
    out.optionalText(attribution.parentId());
    out.optionalText(attribution.traceId());
  }

  /** A value that is the default is left out. */
  private static void outcome(AvroOutput out, Outcome outcome) throws IOException {
    out.optional(
        outcome.status() == Status.OK ? null : outcome.status(),
        (to, status) -> to.symbol(EventDatum.STATUSES, status));
    out.optionalNumber(outcome.httpStatus());
    out.optionalText(outcome.errorType());
    StatedTokens tokens = outcome.tokens();
    out.optionalNumber(tokens.input());
    out.optionalNumber(tokens.cachedInput());
    out.optionalNumber(tokens.cacheWrite());
    out.optionalNumber(tokens.output());
    out.optionalNumber(tokens.reasoning());
    out.optionalNumber(tokens.timed());
    out.optionalNumber(outcome.answerIndex());
    out.optional(outcome.estimated() ? true : null, AvroOutput::flag);
    out.optional(outcome.billable() ? null : false, AvroOutput::flag);
    optionalMap(out, outcome.stagesMicros(), AvroOutput::number);
  }

  private static <T> void optionalMap(
      AvroOutput out, Map<String, T> map, AvroOutput.Writer<T> writer) throws IOException {
    out.optional(map.isEmpty() ? null : map, (to, present) -> to.map(present, writer));
  }
}
