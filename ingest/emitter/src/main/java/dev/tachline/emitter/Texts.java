package dev.tachline.emitter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Limits;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes text acceptable to the pipeline. */
final class Texts {
  private Texts() {}

  static @Nullable String fit(@Nullable String text, Meters meters) {
    return fit(text, Limits.MAX_TEXT_BYTES, meters);
  }

  /** Null for null or empty text. Half a surrogate pair becomes a question mark. */
  static @Nullable String fit(@Nullable String text, int maxBytes, Meters meters) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    byte[] bytes = text.getBytes(UTF_8);
    String kept = bytes.length <= maxBytes ? new String(bytes, UTF_8) : shorten(bytes, maxBytes);
    if (kept.equals(text)) {
      return text;
    }
    meters.repaired(Repair.TEXT);
    return kept;
  }

  /** Ends in a digest of the whole, so that two long ids or tenants do not become one. */
  private static String shorten(byte[] bytes, int maxBytes) {
    String digest = "~" + UUID.nameUUIDFromBytes(bytes);
    int end = maxBytes - digest.length();
    while ((bytes[end] & 0xC0) == 0x80) {
      end--;
    }
    return new String(bytes, 0, end, UTF_8) + digest;
  }
}
