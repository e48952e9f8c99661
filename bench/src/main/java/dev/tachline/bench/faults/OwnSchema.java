package dev.tachline.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;

/** A producer's own Avro schema for events, which the topology must fetch from the registry. */
record OwnSchema(int id, Schema schema) {
  private static final List<String> TEXTS =
      List.of("type", "request_id", "model", "tenant", "node", "status");
  private static final List<String> NUMBERS =
      List.of(
          "time",
          "index",
          "chunks",
          "ttft_us",
          "e2e_us",
          "input_tokens",
          "cached_input_tokens",
          "output_tokens",
          "reasoning_tokens");

  /** Registers a schema that nobody has seen. Empty if the registry is away. */
  static Optional<OwnSchema> register(Http server, String name) {
    SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record(name).fields();
    TEXTS.forEach(fields::optionalString);
    NUMBERS.forEach(fields::optionalLong);
    Schema schema = fields.name("gaps_us").type().optional().array().items().longType().endRecord();
    String body = JsonNodeFactory.instance.objectNode().put("schema", schema.toString()).toString();
    Http.Reply reply =
        server.post("/registry/subjects/" + name + "/versions", body.getBytes(UTF_8));
    return reply.status() == 200
        ? Optional.of(new OwnSchema(reply.body().path("id").asInt(), schema))
        : Optional.empty();
  }

  byte[] encode(ObjectNode event) {
    GenericRecord record = new GenericData.Record(schema);
    for (Map.Entry<String, JsonNode> field : event.properties()) {
      record.put(field.getKey(), plain(field.getValue()));
    }
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    value.writeBytes(ByteBuffer.allocate(5).put((byte) 0).putInt(id).array());
    try {
      new GenericDatumWriter<>(schema)
          .write(record, EncoderFactory.get().directBinaryEncoder(value, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return value.toByteArray();
  }

  private static Object plain(JsonNode value) {
    if (value.isArray()) {
      List<Long> numbers = new ArrayList<>();
      value.forEach(number -> numbers.add(number.asLong()));
      return numbers;
    }
    return value.isTextual() ? value.asText() : (Object) value.asLong();
  }
}
