package dev.tachline.schemas.json;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.util.Objects;

/** Makes an event of the fields that its type uses. */
final class EventBuilder {
  private static final String EVERY_EVENT = "Every event";
  private static final long[] NO_GAPS = {};

  private EventBuilder() {}

  // On JDK 17, NullAway cannot see that an array parameter in another module is nullable.
  @SuppressWarnings("NullAway")
  static Event build(EventFields fields) {
    String type = fields.required(Field.TYPE, String.class, EVERY_EVENT);
    return switch (type) {
      case "tokens" ->
          new Event.Tokens(
              id(fields),
              time(fields),
              fields.required(Field.INDEX, Integer.class, "A tokens event"),
              Objects.requireNonNullElse(fields.optional(Field.GAPS_US, long[].class), NO_GAPS),
              fields.optional(Field.COUNTS, int[].class));
      case "start" ->
          new Event.Start(
              id(fields),
              time(fields),
              attribution(fields),
              fields.optional(Field.INPUT_TOKENS, Long.class),
              fields.named(Field.STAGES_US));
      case "end" ->
          new Event.End(
              id(fields),
              time(fields),
              fields.required(Field.CHUNKS, Integer.class, "An end event"),
              attribution(fields),
              outcome(fields));
      case "request" ->
          new Event.Request(
              id(fields),
              time(fields),
              fields.optional(Field.TTFT_US, Long.class),
              fields.optional(Field.E2E_US, Long.class),
              fields.optional(Field.GAPS_US, long[].class),
              fields.optional(Field.COUNTS, int[].class),
              attribution(fields),
              outcome(fields));
      case "stages" -> new Event.Stages(id(fields), time(fields), fields.named(Field.STAGES_US));
      case "heartbeat" ->
          new Event.Heartbeat(
              Objects.requireNonNullElse(fields.optional(Field.TIME, Long.class), 0L));
      default -> throw Vocabulary.TYPE.refuse(type);
    };
  }

  private static String id(EventFields fields) {
    return fields.required(Field.REQUEST_ID, String.class, EVERY_EVENT);
  }

  private static long time(EventFields fields) {
    return fields.required(Field.TIME, Long.class, EVERY_EVENT);
  }

  private static Attribution attribution(EventFields fields) {
    return new Attribution(
        fields.optional(Field.MODEL, String.class),
        fields.optional(Field.TENANT, String.class),
        fields.optional(Field.NODE, String.class),
        fields.optional(Field.USE_CASE, String.class),
        fields.named(Field.LABELS),
        fields.optional(Field.PARENT_ID, String.class),
        fields.optional(Field.TRACE_ID, String.class));
  }

  private static Outcome outcome(EventFields fields) {
    String status = fields.optional(Field.STATUS, String.class);
    return new Outcome(
        status == null
            ? Status.OK
            : Status.fromKey(status).orElseThrow(() -> Vocabulary.STATUS.refuse(status)),
        fields.optional(Field.HTTP_STATUS, Integer.class),
        fields.optional(Field.ERROR_TYPE, String.class),
        new StatedTokens(
            fields.optional(Field.INPUT_TOKENS, Long.class),
            fields.optional(Field.CACHED_INPUT_TOKENS, Long.class),
            fields.optional(Field.CACHE_WRITE_TOKENS, Long.class),
            fields.optional(Field.OUTPUT_TOKENS, Long.class),
            fields.optional(Field.REASONING_TOKENS, Long.class),
            fields.optional(Field.TIMED_TOKENS, Long.class)),
        fields.optional(Field.ANSWER_INDEX, Integer.class),
        Objects.requireNonNullElse(fields.optional(Field.ESTIMATED, Boolean.class), false),
        Objects.requireNonNullElse(fields.optional(Field.BILLABLE, Boolean.class), true),
        fields.named(Field.STAGES_US));
  }
}
