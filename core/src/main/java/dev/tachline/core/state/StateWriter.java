package dev.tachline.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes values for {@link StateReader}, after a byte that gives the format's version. */
public final class StateWriter {
  static final byte FORMAT = 1;

  private byte[] bytes = new byte[64];
  private int size;

  public StateWriter() {
    bytes[size++] = FORMAT;
  }

  /** A zigzag varint, so small values of either sign are short. */
  public void number(long value) {
    reserve(10);
    long rest = (value << 1) ^ (value >> 63);
    while ((rest & ~0x7fL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  /** Writes the flag and returns it, so that it can guard what follows. */
  public boolean flag(boolean value) {
    number(value ? 1 : 0);
    return value;
  }

  public void optionalNumber(@Nullable Number value) {
    flag(value != null);
    if (value != null) {
      number(value.longValue());
    }
  }

  public void bytes(byte[] value) {
    number(value.length);
    reserve(value.length);
    System.arraycopy(value, 0, bytes, size, value.length);
    size += value.length;
  }

  public void optionalBytes(byte @Nullable [] value) {
    flag(value != null);
    if (value != null) {
      bytes(value);
    }
  }

  public void text(String value) {
    bytes(value.getBytes(UTF_8));
  }

  public void optionalText(@Nullable String value) {
    optionalBytes(value == null ? null : value.getBytes(UTF_8));
  }

  /** Writes the entries sorted by name, so that equal maps give equal bytes. */
  public <V> void map(Map<String, V> entries, Consumer<V> writeValue) {
    number(entries.size());
    Map<String, V> sorted = entries.size() < 2 ? entries : new TreeMap<>(entries);
    sorted.forEach(
        (name, value) -> {
          text(name);
          writeValue.accept(value);
        });
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length * 2));
    }
  }
}
