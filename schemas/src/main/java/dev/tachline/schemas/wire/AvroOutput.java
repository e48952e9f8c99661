package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.state.Varints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Avro's binary encoding, with the shapes that our schemas use. Every optional is {@code ["null",
 * T]}.
 */
final class AvroOutput {
  private byte[] bytes = new byte[512];
  private int size;

  /** Writes one value. */
  interface Writer<T> {
    void write(AvroOutput out, T value) throws IOException;
  }

  private AvroOutput() {}

  /** A Kafka value: a zero byte, the schema id, then the datum. */
  static <T> byte[] framed(int schemaId, Writer<T> writer, T value) {
    AvroOutput out = new AvroOutput();
    ByteBuffer.wrap(out.bytes).putInt(1, schemaId);
    out.size = SchemaId.ID_BYTES;
    try {
      writer.write(out, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Arrays.copyOf(out.bytes, out.size);
  }

  /** Also writes an int, an enum's position and a union's branch, which Avro encodes alike. */
  void number(long value) throws IOException {
    reserve(Varints.MAX_BYTES);
    size = Varints.write(bytes, size, value);
  }

  void real(double value) throws IOException {
    reserve(Double.BYTES);
    long bits = Double.doubleToRawLongBits(value);
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      bytes[size++] = (byte) (bits >>> shift);
    }
  }

  void flag(boolean value) throws IOException {
    reserve(1);
    bytes[size++] = (byte) (value ? 1 : 0);
  }

  void text(String value) throws IOException {
    bytes(value.getBytes(UTF_8));
  }

  void decimal(BigDecimal value) throws IOException {
    // A BigDecimal remembers this spelling, and a rate is written with every request.
    String spelled = value.toString();
    text(spelled.indexOf('E') < 0 ? spelled : value.toPlainString());
  }

  void bytes(byte[] value) throws IOException {
    number(value.length);
    reserve(value.length);
    System.arraycopy(value, 0, bytes, size, value.length);
    size += value.length;
  }

  <T> void symbol(List<T> symbols, T value) throws IOException {
    int position = symbols.indexOf(value);
    if (position < 0) {
      throw new IllegalArgumentException(value + " is not a symbol of its schema.");
    }
    number(position);
  }

  /** Leaves out this many optional fields. */
  void absent(int fields) throws IOException {
    reserve(fields);
    size += fields;
  }

  <T> void optional(@Nullable T value, Writer<T> writer) throws IOException {
    number(value == null ? 0 : 1);
    if (value != null) {
      writer.write(this, value);
    }
  }

  void optionalNumber(@Nullable Number value) throws IOException {
    number(value == null ? 0 : 1);
    if (value != null) {
      number(value.longValue());
    }
  }

  void optionalText(@Nullable String value) throws IOException {
    number(value == null ? 0 : 1);
    if (value != null) {
      text(value);
    }
  }

  void longs(long[] values) throws IOException {
    startBlock(values.length);
    reserve(3 * values.length + 32);
    int at = size;
    for (long value : values) {
      if (at + Varints.MAX_BYTES > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * bytes.length);
      }
      at = Varints.write(bytes, at, value);
    }
    size = at;
    number(0);
  }

  void ints(int[] values) throws IOException {
    startBlock(values.length);
    for (int value : values) {
      number(value);
    }
    number(0);
  }

  <T> void list(List<T> values, Writer<T> writer) throws IOException {
    startBlock(values.size());
    for (T value : values) {
      writer.write(this, value);
    }
    number(0);
  }

  /** In order of key, so that equal records have equal bytes in every JVM. */
  <T> void map(Map<String, T> values, Writer<T> writer) throws IOException {
    startBlock(values.size());
    for (var entry : (values.size() < 2 ? values : new TreeMap<>(values)).entrySet()) {
      text(entry.getKey());
      writer.write(this, entry.getValue());
    }
    number(0);
  }

  private void startBlock(int items) throws IOException {
    if (items > 0) {
      number(items);
    }
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
  }
}
