package dev.tachline.schemas.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.tachline.core.event.InvalidEventException;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The known fields of one JSON object. A bad value is held back until it is asked for, because
 * {@code type} may come last, and a field that the type does not use is ignored.
 */
final class EventFields {
  private final @Nullable Object[] values = new Object[Field.COUNT];

  private EventFields() {}

  /** Reads from just after the opening brace to the closing one. */
  static EventFields read(JsonParser parser) throws IOException {
    var fields = new EventFields();
    JsonStreamContext event = parser.getParsingContext();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      Field field = Field.named(name);
      JsonToken token = parser.nextToken();
      if (field == null || token == JsonToken.VALUE_NULL) {
        parser.skipChildren();
        continue;
      }
      try {
        fields.values[field.slot()] = value(parser, field);
      } catch (InvalidEventException fault) {
        fields.values[field.slot()] = fault;
        while (!event.equals(parser.getParsingContext())) {
          parser.nextToken();
        }
      }
    }
    return fields;
  }

  private static Object value(JsonParser parser, Field field) throws IOException {
    try {
      return switch (field.kind) {
        case TEXT -> Scalars.text(parser);
        case TIME -> Times.micros(parser);
        case FLAG -> Scalars.flag(parser);
        case COUNT -> Scalars.count(parser);
        case SMALL_COUNT -> Scalars.smallCount(parser);
        case DURATION -> Scalars.duration(parser);
        case COUNTS -> Containers.counts(parser);
        case DURATIONS -> Containers.durations(parser);
        case NAMED_TEXTS -> Containers.named(parser, Scalars::text);
        case NAMED_DURATIONS -> Containers.named(parser, Scalars::duration);
      };
    } catch (BadValueException bad) {
      throw new InvalidEventException(field.key + bad.getMessage());
    } catch (StreamConstraintsException e) {
      throw String.valueOf(e.getMessage()).startsWith("String value")
          ? new SyntaxFaults.LongText(field.key)
          : e;
    }
  }

  <T> @Nullable T optional(Field field, Class<T> type) {
    Object value = values[field.slot()];
    if (value instanceof InvalidEventException fault) {
      throw fault;
    }
    return type.cast(value);
  }

  /** {@code who} names the events that need the field. */
  <T> T required(Field field, Class<T> type, String who) {
    T value = optional(field, type);
    if (value == null) {
      throw new InvalidEventException(field.key + " is missing. " + who + " must have it.");
    }
    return value;
  }

  @SuppressWarnings("unchecked") // The field's kind fixes the type of the map's values.
  <T> Map<String, T> named(Field field) {
    Map<String, T> entries = optional(field, Map.class);
    return entries == null ? Map.of() : entries;
  }
}
