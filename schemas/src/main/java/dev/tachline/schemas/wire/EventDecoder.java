package dev.tachline.schemas.wire;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.schemas.json.EventJson;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/** Finds out how a value on the events topic was written, and reads it that way. */
final class EventDecoder {
  private static final String OWN_LAYOUT =
      SchemaNormalization.toParsingForm(RecordSchema.EVENT.parse());
  private static final int MAX_SCHEMAS = 1000;

  private final SchemaRegistry registry;
  private final int ownId;
  private final Map<SchemaId, Reading> readings = new ConcurrentHashMap<>();

  private interface Reading {
    Event read(byte[] value, int offset) throws IOException;
  }

  EventDecoder(SchemaRegistry registry, int ownId) {
    this.registry = registry;
    this.ownId = ownId;
  }

  Event decode(byte[] value, byte @Nullable [] header) {
    boolean inHeader = header != null && header.length > 0;
    if (!inHeader && !SchemaId.begins(value)) {
      return EventJson.parse(value);
    }
    try {
      SchemaId id = SchemaId.read(inHeader ? requireNonNull(header) : value);
      int offset = inHeader ? 0 : id.length();
      return id.guid() == null && id.id() == ownId
          ? own(value, offset)
          : reading(id).read(value, offset);
    } catch (IOException e) {
      throw new InvalidEventException(
          Fault.MALFORMED, "The value is not readable Avro: " + e.getMessage() + ".");
    }
  }

  private Reading reading(SchemaId id) throws IOException {
    Reading reading = readings.get(id);
    if (reading == null) {
      reading = choose(id, id.fetch(registry));
      if (readings.size() >= MAX_SCHEMAS) {
        readings.clear();
      }
      readings.put(id, reading);
    }
    return reading;
  }

  private static Reading choose(SchemaId id, SchemaText text) throws IOException {
    if (text.type().equals("JSON")) {
      return (value, offset) -> EventJson.parse(Arrays.copyOfRange(value, offset, value.length));
    }
    Schema schema = id.parse(text);
    // A client that lays the schema's text out anew, or drops its docs, gets another id for it.
    if (SchemaNormalization.toParsingForm(schema).equals(OWN_LAYOUT)) {
      return EventDecoder::own;
    }
    return (value, offset) ->
        EventJson.parse(AvroInput.whole(value, offset, in -> ForeignEvent.toJson(schema, in)));
  }

  private static Event own(byte[] value, int offset) throws IOException {
    return AvroInput.whole(value, offset, EventDatum::read).get();
  }
}
