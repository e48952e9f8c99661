package dev.tachline.schemas.wire;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.avro.Schema;

/**
 * Reads an event written with any other schema. The fields that we know by name are turned into
 * JSON, so that they meet exactly the rules, and get the messages, of a JSON event.
 */
final class ForeignEvent {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Schema OWN = RecordSchema.EVENT.parse();

  /** Names in a schema are not paid for in the value's bytes, and could blow it up. */
  private static final int MAX_JSON_BYTES = 32 << 20;

  private final AvroInput in;
  private final AvroWalk walk;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final JsonGenerator json;

  private ForeignEvent(AvroInput in) throws IOException {
    this.in = in;
    this.walk = new AvroWalk(in);
    this.json = JSON.createGenerator(bytes);
  }

  static byte[] toJson(Schema written, AvroInput in) throws IOException {
    return new ForeignEvent(in).event(written);
  }

  private byte[] event(Schema written) throws IOException {
    Schema schema = walk.enter(written, 0);
    if (schema.getType() != Schema.Type.RECORD) {
      throw new IOException(
          "its schema is of type " + schema.getType().getName() + ", not a record");
    }
    try (json) {
      json.writeStartObject();
      for (Schema.Field field : schema.getFields()) {
        if (OWN.getField(field.name()) == null) {
          walk.skip(field.schema(), 1);
        } else {
          json.writeFieldName(field.name());
          field(field);
        }
      }
      json.writeEndObject();
    }
    return bytes.toByteArray();
  }

  private void field(Schema.Field field) throws IOException {
    Schema schema = walk.enter(field.schema(), 1);
    String logicalType = schema.getProp("logicalType");
    if (schema.getType() == Schema.Type.LONG
        && field.name().equals("time")
        && logicalType != null) {
      timestamp(logicalType, in.number());
    } else if (field.schema().getType() == Schema.Type.ARRAY && field.name().equals("counts")) {
      // A schema without null has only the empty array to say that there are no counts.
      int items = in.block();
      if (items == 0) {
        json.writeNull();
      } else {
        array(schema, items, 1);
      }
    } else {
      value(schema, 1);
    }
  }

  /** A unit that the schema states beats one guessed from the number's size. */
  private void timestamp(String logicalType, long time) throws IOException {
    switch (logicalType) {
      case "timestamp-millis" -> json.writeString(Instant.ofEpochMilli(time).toString());
      case "timestamp-micros" -> json.writeString(Micros.toInstant(time).toString());
      case "timestamp-nanos" -> json.writeString(Instant.EPOCH.plusNanos(time).toString());
      default -> json.writeNumber(time);
    }
  }

  private void value(Schema declared, int depth) throws IOException {
    if (bytes.size() > MAX_JSON_BYTES) {
      throw new InvalidEventException(Fault.TOO_LARGE, "The Avro value unfolds to over 32 MiB.");
    }
    Schema schema = walk.enter(declared, depth);
    switch (schema.getType()) {
      case RECORD -> {
        json.writeStartObject();
        for (Schema.Field field : schema.getFields()) {
          json.writeFieldName(field.name());
          value(field.schema(), depth + 1);
        }
        json.writeEndObject();
      }
      case MAP -> {
        json.writeStartObject();
        for (int items = in.block(); items > 0; items = in.block()) {
          for (int i = 0; i < items; i++) {
            json.writeFieldName(in.text());
            value(schema.getValueType(), depth + 1);
          }
        }
        json.writeEndObject();
      }
      case ARRAY -> array(schema, in.block(), depth);
      // Symbols are upper case by Avro's custom.
      case ENUM ->
          json.writeString(
              schema
                  .getEnumSymbols()
                  .get(in.choice(schema.getEnumSymbols().size()))
                  .toLowerCase(Locale.ROOT));
      case STRING, BYTES -> json.writeString(in.text());
      case INT, LONG -> json.writeNumber(in.number());
      case FLOAT -> json.writeNumber(in.shortReal());
      case DOUBLE -> json.writeNumber(in.real());
      case BOOLEAN -> json.writeBoolean(in.flag());
      case FIXED -> json.writeString(HexFormat.of().formatHex(in.fixed(schema.getFixedSize())));
      case NULL, UNION -> json.writeNull();
    }
  }

  private void array(Schema schema, int firstItems, int depth) throws IOException {
    json.writeStartArray();
    for (int items = firstItems; items > 0; items = in.block()) {
      for (int i = 0; i < items; i++) {
        value(schema.getElementType(), depth + 1);
      }
    }
    json.writeEndArray();
  }
}
