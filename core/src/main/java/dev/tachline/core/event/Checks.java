package dev.tachline.core.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The field rules that several kinds of event share. */
final class Checks {
  private static final int SHOWN_CHARACTERS = 40;

  private Checks() {}

  static void header(String requestId, long timeMicros) {
    if (requestId.isEmpty()) {
      throw new InvalidEventException("request_id (\"\") is empty. It must have 1 to 256 bytes.");
    }
    text("request_id", requestId, Limits.MAX_TEXT_BYTES);
    if (timeMicros < 0 || timeMicros > Limits.MAX_TIME_MICROS) {
      throw new InvalidEventException(
          "time (" + timeMicros + " microseconds since the epoch) is not between 1970 and 9999.");
    }
  }

  static void model(Attribution attribution) {
    if (attribution.model() == null) {
      throw new InvalidEventException("model is missing. A start or request event must name it.");
    }
  }

  static void text(String field, @Nullable String value, int maxBytes) {
    // A UTF-16 unit takes at most three bytes, so short text needs no encoding.
    if (value == null || value.length() * 3L <= maxBytes) {
      return;
    }
    int bytes = value.getBytes(UTF_8).length;
    if (bytes > maxBytes) {
      throw new InvalidEventException(
          field
              + " (\""
              + value.substring(0, SHOWN_CHARACTERS)
              + "...\") has "
              + bytes
              + " bytes. The limit is "
              + maxBytes
              + ".");
    }
  }

  static void range(String field, long value, long max) {
    if (value < 0) {
      throw new InvalidEventException(field + " (" + value + ") is negative.");
    }
    if (value > max) {
      throw new InvalidEventException(field + " (" + value + ") is over the limit of " + max + ".");
    }
  }

  static void tokens(String field, @Nullable Long value) {
    if (value != null) {
      range(field, value, Limits.MAX_TOKENS);
    }
  }

  static void duration(String field, @Nullable Long micros) {
    if (micros != null) {
      range(field, micros, Limits.MAX_DURATION_MICROS);
    }
  }

  static void entries(String field, int size, int max) {
    if (size > max) {
      throw new InvalidEventException(
          field + " has " + size + " entries. The limit is " + max + ".");
    }
  }

  static Map<String, Long> stages(Map<String, Long> stagesMicros) {
    entries("stages_us", stagesMicros.size(), Limits.MAX_STAGES);
    stagesMicros.forEach(
        (name, micros) -> {
          text("a name in stages_us", name, Limits.MAX_TEXT_BYTES);
          if (micros < 0 || micros > Limits.MAX_DURATION_MICROS) {
            duration("stages_us." + name, micros);
          }
        });
    return Map.copyOf(stagesMicros);
  }

  static void chunks(int index, long @Nullable [] gapsMicros, int @Nullable [] counts) {
    int gaps = gapsMicros == null ? 0 : gapsMicros.length;
    range("index", index, Limits.MAX_CHUNKS - 1);
    if (gaps >= Limits.MAX_CHUNKS - index) {
      throw new InvalidEventException(
          "gaps_us ("
              + gaps
              + " gaps from index "
              + index
              + ") passes the limit of "
              + Limits.MAX_CHUNKS
              + " chunks in an answer.");
    }
    if (gapsMicros != null) {
      gaps(gapsMicros);
    }
    if (counts != null) {
      counts(counts, gaps);
    }
  }

  private static void gaps(long[] gapsMicros) {
    long total = 0;
    for (int i = 0; i < gapsMicros.length; i++) {
      long gap = gapsMicros[i];
      if (gap < 0 || gap > Limits.MAX_DURATION_MICROS) {
        range("gaps_us[" + i + "]", gap, Limits.MAX_DURATION_MICROS);
      }
      total += gap;
      range("the sum of gaps_us", total, Limits.MAX_DURATION_MICROS);
    }
  }

  private static void counts(int[] counts, int gaps) {
    if (counts.length != gaps + 1) {
      throw new InvalidEventException(
          "counts has "
              + counts.length
              + " entries for "
              + gaps
              + " gaps_us. It must have one for each chunk: "
              + (gaps + 1)
              + ".");
    }
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] < 0) {
        range("counts[" + i + "]", counts[i], Integer.MAX_VALUE);
      }
    }
  }
}
