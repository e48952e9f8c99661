package dev.tachline.core.assembly;

/** The 32-bit MurmurHash2 with Kafka's seed, by which its Java client picks a key's partition. */
final class Murmur2 {
  private static final int SEED = 0x9747b28c;
  private static final int FACTOR = 0x5bd1e995;

  private Murmur2() {}

  static int of(byte[] key) {
    int hash = SEED ^ key.length;
    int rest = key.length % Integer.BYTES;
    for (int at = 0; at < key.length - rest; at += Integer.BYTES) {
      int word = littleEndian(key, at, Integer.BYTES) * FACTOR;
      hash = (hash * FACTOR) ^ ((word ^ (word >>> 24)) * FACTOR);
    }
    if (rest > 0) {
      hash = (hash ^ littleEndian(key, key.length - rest, rest)) * FACTOR;
    }
    hash = (hash ^ (hash >>> 13)) * FACTOR;
    return hash ^ (hash >>> 15);
  }

  private static int littleEndian(byte[] bytes, int from, int length) {
    int value = 0;
    for (int i = 0; i < length; i++) {
      value |= (bytes[from + i] & 0xff) << (Byte.SIZE * i);
    }
    return value;
  }
}
