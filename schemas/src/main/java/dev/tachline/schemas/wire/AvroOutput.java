package dev.tachline.schemas.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Avro's encoder, with the shapes that our schemas use. Every optional is {@code ["null", T]}. */
final class AvroOutput {
  private static final EncoderFactory ENCODERS = new EncoderFactory().configureBufferSize(256);

  private final BinaryEncoder encoder;

  /** Writes one value. */
  interface Writer<T> {
    void write(AvroOutput out, T value) throws IOException;
  }

  private AvroOutput(OutputStream bytes) {
    encoder = ENCODERS.binaryEncoder(bytes, null);
  }

  /** A Kafka value: a zero byte, the schema id, then the datum. */
  static <T> byte[] framed(int schemaId, Writer<T> writer, T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    try {
      AvroOutput out = new AvroOutput(bytes);
      out.encoder.writeFixed(ByteBuffer.allocate(SchemaId.ID_BYTES).putInt(1, schemaId).array());
      writer.write(out, value);
      out.encoder.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Also writes an int, an enum's position and a union's branch, which Avro encodes alike. */
  void number(long value) throws IOException {
    encoder.writeLong(value);
  }

  void real(double value) throws IOException {
    encoder.writeDouble(value);
  }

  void flag(boolean value) throws IOException {
    encoder.writeBoolean(value);
  }

  void text(String value) throws IOException {
    encoder.writeString(value);
  }

  void decimal(BigDecimal value) throws IOException {
    text(value.toPlainString());
  }

  void bytes(byte[] value) throws IOException {
    encoder.writeBytes(value);
  }

  <T> void symbol(List<T> symbols, T value) throws IOException {
    int position = symbols.indexOf(value);
    if (position < 0) {
      throw new IllegalArgumentException(value + " is not a symbol of its schema.");
    }
    encoder.writeEnum(position);
  }

  /** Leaves out this many optional fields. */
  void absent(int fields) throws IOException {
    for (int i = 0; i < fields; i++) {
      encoder.writeIndex(0);
    }
  }

  <T> void optional(@Nullable T value, Writer<T> writer) throws IOException {
    encoder.writeIndex(value == null ? 0 : 1);
    if (value != null) {
      writer.write(this, value);
    }
  }

  void optionalNumber(@Nullable Number value) throws IOException {
    optional(value, (out, present) -> out.number(present.longValue()));
  }

  void optionalText(@Nullable String value) throws IOException {
    optional(value, AvroOutput::text);
  }

  void longs(long[] values) throws IOException {
    startBlock(values.length);
    for (long value : values) {
      encoder.writeLong(value);
    }
    encoder.writeArrayEnd();
  }

  void ints(int[] values) throws IOException {
    startBlock(values.length);
    for (int value : values) {
      encoder.writeInt(value);
    }
    encoder.writeArrayEnd();
  }

  <T> void list(List<T> values, Writer<T> writer) throws IOException {
    startBlock(values.size());
    for (T value : values) {
      writer.write(this, value);
    }
    encoder.writeArrayEnd();
  }

  /** In order of key, so that equal records have equal bytes in every JVM. */
  <T> void map(Map<String, T> values, Writer<T> writer) throws IOException {
    startBlock(values.size());
    for (var entry : (values.size() < 2 ? values : new TreeMap<>(values)).entrySet()) {
      text(entry.getKey());
      writer.write(this, entry.getValue());
    }
    encoder.writeMapEnd();
  }

  private void startBlock(int items) throws IOException {
    encoder.writeArrayStart();
    encoder.setItemCount(items);
  }
}
