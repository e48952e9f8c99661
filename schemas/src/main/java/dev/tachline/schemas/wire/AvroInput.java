package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.request.Amounts;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Avro's binary encoding, read from bytes that cannot be trusted. Every claimed length is held
 * against the bytes that are left before anything is allocated. Damage is an {@link IOException}.
 */
final class AvroInput {
  private static final long[] NO_LONGS = {};
  private static final int[] NO_INTS = {};
  private static final byte[] ZEROS = new byte[32];

  private final byte[] bytes;
  private int position;

  /** Reads one value. */
  interface Reader<T> {
    T read(AvroInput in) throws IOException;
  }

  private AvroInput(byte[] bytes, int offset) {
    this.bytes = bytes;
    this.position = offset;
  }

  /** Reads the one datum that fills {@code bytes} from {@code offset} on. */
  static <T> T whole(byte[] bytes, int offset, Reader<T> reader) throws IOException {
    AvroInput in = new AvroInput(bytes, offset);
    try {
      T value = reader.read(in);
      if (in.remaining() > 0) {
        throw new IOException(in.remaining() + " bytes follow the end of the record");
      }
      return value;
    } catch (EOFException e) {
      throw new IOException("it ends in the middle of the record", e);
    }
  }

  int remaining() {
    return bytes.length - position;
  }

  long number() throws IOException {
    int first = next();
    return first >= 0 ? (first >>> 1) ^ -(first & 1) : longNumber(first);
  }

  private long longNumber(int first) throws IOException {
    long zigzag = first & 0x7f;
    for (int shift = 7; shift < Long.SIZE; shift += 7) {
      int next = next();
      zigzag |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw new IOException("a number is over ten bytes long");
  }

  private byte next() throws EOFException {
    if (position >= bytes.length) {
      throw new EOFException();
    }
    return bytes[position++];
  }

  /** Reads the rest if it is just this many absent fields, and says whether it was. */
  boolean endsWithAbsent(int fields) {
    boolean absent =
        remaining() == fields && Arrays.equals(bytes, position, bytes.length, ZEROS, 0, fields);
    position += absent ? fields : 0;
    return absent;
  }

  int integer() throws IOException {
    long value = number();
    if (value != (int) value) {
      throw new IOException(value + " does not fit an int");
    }
    return (int) value;
  }

  double real() throws IOException {
    return Double.longBitsToDouble(littleEndian(Double.BYTES));
  }

  float shortReal() throws IOException {
    return Float.intBitsToFloat((int) littleEndian(Float.BYTES));
  }

  boolean flag() throws IOException {
    return next() == 1;
  }

  String text() throws IOException {
    return text(claimed(number()));
  }

  /** Optional text that is likely to come again. See {@link Names}. */
  @Nullable String optionalName() throws IOException {
    if (!present()) {
      return null;
    }
    int length = claimed(number());
    int start = position;
    String name = Names.find(bytes, start, start + length);
    if (name == null) {
      name = text(length);
      Names.keep(bytes, start, position, name);
    }
    position = start + length;
    return name;
  }

  private String text(int length) throws IOException {
    int start = position;
    position += length;
    String text = new String(bytes, start, length, UTF_8);
    // Replacing bad bytes in silence could give two requests the same id.
    if (text.indexOf(0xFFFD) >= 0
        && !ByteBuffer.wrap(bytes, start, length).equals(UTF_8.encode(text))) {
      throw new IOException("a string is not UTF-8");
    }
    return text;
  }

  BigDecimal decimal() throws IOException {
    return Amounts.parse(text());
  }

  byte[] bytes() throws IOException {
    return fixed(number());
  }

  byte[] fixed(long length) throws IOException {
    int start = position;
    skip(length);
    return Arrays.copyOfRange(bytes, start, position);
  }

  void skip(long length) throws IOException {
    position += claimed(length);
  }

  /** An enum's position or a union's branch. */
  int choice(int choices) throws IOException {
    long picked = number();
    if (picked < 0 || picked >= choices) {
      throw new IOException("it picks number " + picked + " of " + choices + " choices");
    }
    return (int) picked;
  }

  /** Null for {@code unknown}, which follows {@code symbols} in each of our enums. */
  <T> @Nullable T symbol(List<T> symbols) throws IOException {
    int picked = choice(symbols.size() + 1);
    return picked == symbols.size() ? null : symbols.get(picked);
  }

  <T> T knownSymbol(String field, List<T> symbols) throws IOException {
    T symbol = symbol(symbols);
    if (symbol == null) {
      throw new IOException("its " + field + " is one that only a newer Tachline knows");
    }
    return symbol;
  }

  boolean present() throws IOException {
    return choice(2) == 1;
  }

  @Nullable Long optionalNumber() throws IOException {
    return present() ? number() : null;
  }

  @Nullable Integer optionalInteger() throws IOException {
    return present() ? integer() : null;
  }

  @Nullable String optionalText() throws IOException {
    return present() ? text() : null;
  }

  /** How many items the next block of an array or map holds; 0 at its end. */
  int block() throws IOException {
    long items = number();
    if (items < 0) {
      // Such a block also states its size in bytes.
      claimed(number());
      items = -items;
    }
    return claimed(items);
  }

  long[] longs() throws IOException {
    long[] values = NO_LONGS;
    int size = 0;
    for (int items = block(); items > 0; items = block()) {
      if (size + items > values.length) {
        values = Arrays.copyOf(values, Math.max(size + items, 2 * size));
      }
      for (int i = 0; i < items; i++) {
        values[size++] = gap();
      }
    }
    return size == values.length ? values : Arrays.copyOf(values, size);
  }

  int[] ints() throws IOException {
    int[] values = NO_INTS;
    int size = 0;
    for (int items = block(); items > 0; items = block()) {
      if (size + items > values.length) {
        values = Arrays.copyOf(values, Math.max(size + items, 2 * size));
      }
      for (int i = 0; i < items; i++) {
        values[size++] = integer();
      }
    }
    return size == values.length ? values : Arrays.copyOf(values, size);
  }

  <T> List<T> list(Reader<T> reader) throws IOException {
    List<T> values = new ArrayList<>();
    for (int items = block(); items > 0; items = block()) {
      for (int i = 0; i < items; i++) {
        values.add(reader.read(this));
      }
    }
    return values;
  }

  <T> Map<String, T> map(Reader<T> reader) throws IOException {
    Map<String, T> values = new HashMap<>();
    for (int items = block(); items > 0; items = block()) {
      for (int i = 0; i < items; i++) {
        values.put(text(), reader.read(this));
      }
    }
    return values;
  }

  /** As {@link #number}, and quickest for three bytes, which is a gap of 8 ms to a second. */
  private long gap() throws IOException {
    int at = position;
    if (at + 2 < bytes.length && bytes[at] < 0 && bytes[at + 1] < 0 && bytes[at + 2] >= 0) {
      long zigzag = (bytes[at] & 0x7f) | (bytes[at + 1] & 0x7f) << 7 | bytes[at + 2] << 14;
      position = at + 3;
      return (zigzag >>> 1) ^ -(zigzag & 1);
    }
    return number();
  }

  private long littleEndian(int length) throws EOFException {
    long bits = 0;
    for (int i = 0; i < length; i++) {
      bits |= (next() & 0xffL) << (Byte.SIZE * i);
    }
    return bits;
  }

  private int claimed(long length) throws IOException {
    if (length < 0 || length > remaining()) {
      throw new IOException(
          "it claims a length of " + length + " with " + remaining() + " bytes left");
    }
    return (int) length;
  }
}
