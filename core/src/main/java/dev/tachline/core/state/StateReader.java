package dev.tachline.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link StateWriter} wrote. */
public final class StateReader {
  private final byte[] bytes;
  private int position = 1;

  public StateReader(byte[] bytes) {
    if (bytes.length == 0 || bytes[0] != StateWriter.FORMAT) {
      throw new IncompatibleStateException(
          "Saved state is in format "
              + (bytes.length == 0 ? 0 : bytes[0])
              + ", and this version reads format "
              + StateWriter.FORMAT
              + ". Run the Tachline that wrote it, or a newer one.");
    }
    this.bytes = bytes;
  }

  /** Reads saved bytes. Whatever is wrong with them is an {@link IncompatibleStateException}. */
  public static <T> T read(byte[] bytes, Function<StateReader, T> reader) {
    try {
      return reader.apply(new StateReader(bytes));
    } catch (IncompatibleStateException e) {
      throw e;
    } catch (RuntimeException e) {
      var damaged = new IncompatibleStateException("Saved state is damaged: " + e);
      damaged.addSuppressed(e);
      throw damaged;
    }
  }

  public long number() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      require(1);
      byte next = bytes[position++];
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return (value >>> 1) ^ -(value & 1);
      }
    }
  }

  public double real() {
    return flag() ? (double) number() : Double.longBitsToDouble(number());
  }

  public short[] shorts() {
    int length = length();
    require(2L * length);
    short[] values = new short[length];
    for (int i = 0; i < length; i++) {
      values[i] = (short) ((bytes[position + 2 * i] & 0xff) | bytes[position + 2 * i + 1] << 8);
    }
    position += 2 * length;
    return values;
  }

  public int integer() {
    return Math.toIntExact(number());
  }

  /** The length of a list whose items take at least a byte each. */
  public int length() {
    long length = number();
    require(length);
    return (int) length;
  }

  public boolean flag() {
    return number() != 0;
  }

  public @Nullable Long optionalNumber() {
    return flag() ? number() : null;
  }

  public @Nullable Integer optionalInteger() {
    return flag() ? integer() : null;
  }

  public byte[] bytes() {
    int length = length();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  public byte @Nullable [] optionalBytes() {
    return flag() ? bytes() : null;
  }

  public String text() {
    return new String(bytes(), UTF_8);
  }

  public @Nullable String optionalText() {
    return flag() ? text() : null;
  }

  public <V> Map<String, V> map(Supplier<V> readValue) {
    Map<String, V> entries = new HashMap<>();
    for (int left = length(); left > 0; left--) {
      entries.put(text(), readValue.get());
    }
    return entries;
  }

  private void require(long more) {
    if (more < 0 || more > bytes.length - position) {
      throw new IncompatibleStateException(
          "Saved state is damaged: it ends early, after " + bytes.length + " bytes.");
    }
  }
}
