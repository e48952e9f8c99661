package dev.tachline.core.state;

/**
 * Zigzag varints in an array that is known to be long enough: seven bits to a byte, so that small
 * values of either sign are short. Saved state and Avro both spell numbers this way.
 */
public final class Varints {
  public static final int MAX_BYTES = 10;

  private Varints() {}

  /** Returns the offset after the value. */
  public static int write(byte[] bytes, int offset, long value) {
    long rest = (value << 1) ^ (value >> 63);
    // Gaps from 8 ms to a second take three bytes, and those are most of all numbers.
    if (rest >>> 21 == 0 && rest >>> 14 != 0) {
      bytes[offset] = (byte) (rest | 0x80);
      bytes[offset + 1] = (byte) (rest >>> 7 | 0x80);
      bytes[offset + 2] = (byte) (rest >>> 14);
      return offset + 3;
    }
    int at = offset;
    while ((rest & ~0x7fL) != 0) {
      bytes[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[at] = (byte) rest;
    return at + 1;
  }

  /** Fills {@code values}, and returns the offset after the last. */
  public static int read(byte[] bytes, int offset, long[] values) {
    int at = offset;
    for (int i = 0; i < values.length; i++) {
      if (bytes[at] < 0 && bytes[at + 1] < 0 && bytes[at + 2] >= 0) {
        long zigzag = (bytes[at] & 0x7f) | (bytes[at + 1] & 0x7f) << 7 | bytes[at + 2] << 14;
        values[i] = (zigzag >>> 1) ^ -(zigzag & 1);
        at += 3;
      } else {
        values[i] = valueAt(bytes, at);
        at = skip(bytes, at);
      }
    }
    return at;
  }

  public static long valueAt(byte[] bytes, int offset) {
    long zigzag = 0;
    for (int at = offset, shift = 0; ; at++, shift += 7) {
      zigzag |= (long) (bytes[at] & 0x7f) << shift;
      if (bytes[at] >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
  }

  /** The offset after the value that begins at {@code offset}. */
  public static int skip(byte[] bytes, int offset) {
    int at = offset;
    while (bytes[at] < 0) {
      at++;
    }
    return at + 1;
  }
}
