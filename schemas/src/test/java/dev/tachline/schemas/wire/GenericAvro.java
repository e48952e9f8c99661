package dev.tachline.schemas.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Avro's own reader and writer, against which the hand-written ones are held. */
final class GenericAvro {
  private GenericAvro() {}

  static Schema schema(String singleQuoted) {
    return new Schema.Parser().parse(singleQuoted.replace('\'', '"'));
  }

  static byte[] datum(GenericRecord record) {
    var bytes = new ByteArrayOutputStream();
    try {
      new GenericDatumWriter<>(record.getSchema())
          .write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static byte[] framed(int id, byte[] datum) {
    return ByteBuffer.allocate(5 + datum.length).put((byte) 0).putInt(id).put(datum).array();
  }

  static GenericRecord read(RecordSchema kind, byte[] value) throws IOException {
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(value, 5, value.length - 5, null);
    GenericRecord record = new GenericDatumReader<GenericRecord>(kind.parse()).read(null, in);
    assertThat(in.isEnd()).as("the schema accounts for every byte").isTrue();
    return record;
  }

  /** The record with plain values, for comparing with what a test spells out. */
  static JsonNode tree(GenericRecord record) throws IOException {
    return new ObjectMapper().readTree(record.toString());
  }

  static JsonNode json(String singleQuoted) throws IOException {
    return new ObjectMapper().readTree(singleQuoted.replace('\'', '"'));
  }

  /** A record from JSON, as a Python serializer makes one from a dict. */
  static GenericRecord record(Schema schema, String singleQuoted) throws IOException {
    return (GenericRecord) value(schema, json(singleQuoted));
  }

  private static Object value(Schema schema, JsonNode node) {
    return switch (schema.getType()) {
      case UNION -> value(branch(schema, node), node);
      case RECORD -> {
        var record = new GenericRecordBuilder(schema);
        for (Schema.Field field : schema.getFields()) {
          if (node.has(field.name())) {
            record.set(field, value(field.schema(), node.get(field.name())));
          }
        }
        yield record.build();
      }
      case MAP -> {
        Map<String, Object> map = new TreeMap<>();
        node.properties()
            .forEach(
                entry -> map.put(entry.getKey(), value(schema.getValueType(), entry.getValue())));
        yield map;
      }
      case ARRAY -> node.valueStream().map(item -> value(schema.getElementType(), item)).toList();
      case ENUM -> new GenericData.EnumSymbol(schema, node.asText());
      case STRING -> node.asText();
      case INT -> node.asInt();
      case LONG -> node.asLong();
      case DOUBLE -> node.asDouble();
      case BOOLEAN -> node.asBoolean();
      default -> null;
    };
  }

  private static Schema branch(Schema union, JsonNode node) {
    List<Schema> types = union.getTypes();
    if (union.isNullable()) {
      return types.get(node.isNull() ? 0 : 1);
    }
    return types.get(node.isIntegralNumber() ? 0 : node.isNumber() ? 1 : 2);
  }
}
