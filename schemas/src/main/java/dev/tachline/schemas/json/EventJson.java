package dev.tachline.schemas.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads and writes one event as JSON. Safe for any number of threads. */
public final class EventJson {
  /** Largest event, with room for an answer of a million chunks. */
  public static final int MAX_EVENT_BYTES = 16 * 1024 * 1024;

  /** Deepest nesting of objects and arrays, the event's own braces included. */
  public static final int MAX_DEPTH = 64;

  /** Far past any field's own limit. A field that we ignore is not read, and may be longer. */
  static final int MAX_READ_CHARACTERS = 1 << 20;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          // Python writes a bare NaN. In a field that we ignore, it should not cost the event.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(MAX_READ_CHARACTERS)
                  .build())
          .errorReportConfiguration(
              ErrorReportConfiguration.builder().maxErrorTokenLength(Excerpt.CHARACTERS).build())
          .build();

  private EventJson() {}

  /**
   * Reads exactly one event.
   *
   * @throws InvalidEventException if the bytes are anything else
   */
  public static Event parse(byte[] json) {
    return parse(json, 0, json.length);
  }

  /** As {@link #parse(byte[])}, on part of an array. */
  public static Event parse(byte[] json, int offset, int length) {
    if (length > MAX_EVENT_BYTES) {
      throw tooLarge(length);
    }
    try (JsonParser parser = FACTORY.createParser(json, offset, length)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw SyntaxFaults.notAnObject(json, offset, length);
      }
      // Only so large an event can hold too many chunks, which would take four times its size.
      if (length > 2 * Limits.MAX_CHUNKS) {
        try (JsonParser ahead = FACTORY.createParser(json, offset, length)) {
          Containers.requireRoom(ahead);
        }
      }
      EventFields fields = EventFields.read(parser);
      if (parser.nextToken() != null) {
        throw new InvalidEventException(
            Fault.MALFORMED, "More JSON follows the event. Send one event at a time.");
      }
      return EventBuilder.build(fields);
    } catch (IOException e) {
      throw SyntaxFaults.explain(e, json, offset, length);
    }
  }

  /** The refusal of an event of more than {@link #MAX_EVENT_BYTES}. */
  public static InvalidEventException tooLarge(long sizeBytes) {
    return new InvalidEventException(
        Fault.TOO_LARGE,
        "The event has "
            + sizeBytes
            + " bytes. The limit is "
            + MAX_EVENT_BYTES
            + " (16 MiB). Split a long answer into several tokens events.");
  }

  /** One line of UTF-8, without a line break. Fields at their default are left out. */
  public static byte[] write(Event event) {
    var bytes = new ByteArrayOutputStream(256);
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      new EventWriter(json).write(event);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
