package dev.tachline.schemas.wire;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Frames one kind of output record, and reads other versions of it by Avro's resolution rules. */
final class RecordCodec<T> implements Codec<T> {
  private final SchemaRegistry registry;
  private final Schema schema;
  private final SchemaId own;
  private final AvroOutput.Writer<T> writer;
  private final AvroInput.Reader<T> reader;
  private final GenericData model = new GenericData();
  private final Map<SchemaId, Schema> otherVersions = new ConcurrentHashMap<>();
  private final Set<SchemaId> formerIds = ConcurrentHashMap.newKeySet();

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
      if (id.equals(own) || formerIds.contains(id)) {
        return AvroInput.whole(bytes, id.length(), reader);
      }
      Schema written = versionOf(id);
      return written == null
          ? fromLostRegistry(id, bytes)
          : AvroInput.whole(inOwnLayout(written, id, bytes), 0, reader);
    } catch (IOException | AvroRuntimeException e) {
      throw new IllegalArgumentException(
          "Cannot read a " + schema.getName() + " record: " + e.getMessage() + ".", e);
    }
  }

  /** Null if the registry does not know the id, or has given it to another kind of record. */
  private @Nullable Schema versionOf(SchemaId id) throws IOException {
    Schema written = otherVersions.get(id);
    if (written == null) {
      Optional<SchemaText> text = id.find(registry).filter(it -> it.type().equals(SchemaText.AVRO));
      written = text.isEmpty() ? null : id.parse(text.get());
      if (written == null || !written.getFullName().equals(schema.getFullName())) {
        return null;
      }
      otherVersions.put(id, written);
    }
    return written;
  }

  /** A registry that is set up anew numbers its schemas anew, which must not cost a bill. */
  private T fromLostRegistry(SchemaId id, byte[] bytes) throws IOException {
    try {
      T value = AvroInput.whole(bytes, id.length(), reader);
      formerIds.add(id);
      return value;
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException("the registry has no such record under " + id, e);
    }
  }

  /** Slow, but needed only for records from either side of an upgrade. */
  private byte[] inOwnLayout(Schema written, SchemaId id, byte[] bytes) throws IOException {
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
