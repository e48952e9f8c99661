package dev.tachline.schemas.wire;

import dev.tachline.core.event.Limits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The names that events repeat, such as models and tenants, by their bytes. Requests then share one
 * string, which saves memory, and its hash and comparison cost next to nothing. A name that
 * collides with another replaces it, so a flood of them takes no more room.
 */
final class Names {
  private static final int SLOTS = 1 << 14;

  /**
   * Threads share it without a lock: an entry is immutable, and a missed write costs one string.
   */
  private static final @Nullable Name[] KNOWN = new Name[SLOTS];

  @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
  private record Name(byte[] utf8, String text) {}

  private Names() {}

  static @Nullable String find(byte[] bytes, int from, int to) {
    Name name = KNOWN[slotOf(bytes, from, to)];
    return name != null && Arrays.equals(name.utf8, 0, name.utf8.length, bytes, from, to)
        ? name.text
        : null;
  }

  static void keep(byte[] bytes, int from, int to, String text) {
    if (to - from <= Limits.MAX_TEXT_BYTES) {
      KNOWN[slotOf(bytes, from, to)] = new Name(Arrays.copyOfRange(bytes, from, to), text);
    }
  }

  private static int slotOf(byte[] bytes, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + bytes[i];
    }
    return (hash ^ hash >>> 14) & (SLOTS - 1);
  }
}
