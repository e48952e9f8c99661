package dev.tachline.schemas.json;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of an event, each with the kind of value that it takes. */
enum Field {
  TYPE(Kind.TEXT),
  REQUEST_ID(Kind.TEXT),
  TIME(Kind.TIME),
  MODEL(Kind.TEXT),
  TENANT(Kind.TEXT),
  NODE(Kind.TEXT),
  USE_CASE(Kind.TEXT),
  LABELS(Kind.NAMED_TEXTS),
  PARENT_ID(Kind.TEXT),
  TRACE_ID(Kind.TEXT),
  INDEX(Kind.SMALL_COUNT),
  GAPS_US(Kind.DURATIONS),
  COUNTS(Kind.COUNTS),
  CHUNKS(Kind.SMALL_COUNT),
  TTFT_US(Kind.DURATION),
  E2E_US(Kind.DURATION),
  STATUS(Kind.TEXT),
  HTTP_STATUS(Kind.SMALL_COUNT),
  ERROR_TYPE(Kind.TEXT),
  INPUT_TOKENS(Kind.COUNT),
  CACHED_INPUT_TOKENS(Kind.COUNT),
  CACHE_WRITE_TOKENS(Kind.COUNT),
  OUTPUT_TOKENS(Kind.COUNT),
  REASONING_TOKENS(Kind.COUNT),
  TIMED_TOKENS(Kind.COUNT),
  ANSWER_INDEX(Kind.SMALL_COUNT),
  ESTIMATED(Kind.FLAG),
  BILLABLE(Kind.FLAG),
  STAGES_US(Kind.NAMED_DURATIONS);

  enum Kind {
    TEXT,
    TIME,
    FLAG,
    COUNT,
    SMALL_COUNT,
    DURATION,
    COUNTS,
    DURATIONS,
    NAMED_TEXTS,
    NAMED_DURATIONS
  }

  static final int COUNT = values().length;

  private static final Map<String, Field> BY_KEY = new HashMap<>();

  static {
    for (Field field : values()) {
      BY_KEY.put(field.key, field);
    }
  }

  final Kind kind;
  final String key = name().toLowerCase(Locale.ROOT);

  Field(Kind kind) {
    this.kind = kind;
  }

  static @Nullable Field named(String key) {
    return BY_KEY.get(key);
  }

  @SuppressWarnings("EnumOrdinal") // An index into an array that never leaves the process.
  int slot() {
    return ordinal();
  }
}
