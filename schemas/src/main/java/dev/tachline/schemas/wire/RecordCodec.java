package dev.tachline.schemas.wire;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.SchemaRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Frames one kind of output record, and reads other versions of it by Avro's resolution rules. */
final class RecordCodec<T> implements Codec<T> {
  private final SchemaRegistry registry;
  private final Schema schema;
  private final SchemaId own;
  private final AvroOutput.Writer<T> writer;
  private final AvroInput.Reader<T> reader;
  private final GenericData model = new GenericData();
  private final Map<SchemaId, Schema> otherVersions = new ConcurrentHashMap<>();

  RecordCodec(
      SchemaRegistry registry,
      Topics topics,
      RecordSchema kind,
      AvroOutput.Writer<T> writer,
      AvroInput.Reader<T> reader) {
    this.registry = registry;
    this.schema = kind.parse();
    this.own = new SchemaId(registry.register(kind.subject(topics), schema.toString()), null);
    this.writer = writer;
    this.reader = reader;
  }

  @Override
  public byte[] encode(T value) {
    return AvroOutput.framed(own.id(), writer, value);
  }

  @Override
  public T decode(byte[] bytes) {
    try {
      SchemaId id = SchemaId.read(bytes);
      return id.equals(own)
          ? AvroInput.whole(bytes, id.length(), reader)
          : AvroInput.whole(inOwnLayout(id, bytes), 0, reader);
    } catch (IOException | AvroRuntimeException e) {
      throw new IllegalArgumentException(
          "Cannot read a " + schema.getName() + " record: " + e.getMessage() + ".", e);
    }
  }

  /** Slow, but needed only for records from either side of an upgrade. */
  private byte[] inOwnLayout(SchemaId id, byte[] bytes) throws IOException {
    Schema written = otherVersions.get(id);
    if (written == null) {
      written = id.parse(id.fetch(registry));
      otherVersions.put(id, written);
    }
    // Avro's generic reader believes the lengths that a value claims.
    AvroWalk.check(written, bytes, id.length());
    BinaryDecoder in =
        DecoderFactory.get().binaryDecoder(bytes, id.length(), bytes.length - id.length(), null);
    Object datum = new GenericDatumReader<>(written, schema, model).read(null, in);
    ByteArrayOutputStream out = new ByteArrayOutputStream(bytes.length);
    new GenericDatumWriter<>(schema, model)
        .write(datum, EncoderFactory.get().directBinaryEncoder(out, null));
    return out.toByteArray();
  }
}
