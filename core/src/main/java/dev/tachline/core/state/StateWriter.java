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

  private byte[] bytes;
  private int size;

  public StateWriter() {
    this(0);
  }

  StateWriter(int expectedBytes) {
    bytes = new byte[Math.max(64, expectedBytes)];
    bytes[size++] = FORMAT;
  }

  public void number(long value) {
    reserve(Varints.MAX_BYTES);
    size = Varints.write(bytes, size, value);
  }

  /** Copies numbers that {@link Varints} has spelled. */
  public void encoded(byte[] numbers, int from, int to) {
    reserve(to - from);
    System.arraycopy(numbers, from, bytes, size, to - from);
    size += to - from;
  }

  /** The first {@code length} values, in two bytes each. */
  public void shorts(short[] values, int length) {
    number(length);
    reserve(2 * length);
    for (int i = 0; i < length; i++) {
      bytes[size + 2 * i] = (byte) values[i];
      bytes[size + 2 * i + 1] = (byte) (values[i] >> 8);
    }
    size += 2 * length;
  }

  /** Whole values are short. Any other keeps all its bits. */
  public void real(double value) {
    number(flag(value == (double) (long) value) ? (long) value : Double.doubleToLongBits(value));
  }

  /** Writes the flag and returns it, so that it can guard what follows. */
  public boolean flag(boolean value) {
    reserve(1);
    bytes[size++] = (byte) (value ? 2 : 0);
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
    encoded(value, 0, value.length);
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
    if (entries.isEmpty()) {
      return;
    }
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
