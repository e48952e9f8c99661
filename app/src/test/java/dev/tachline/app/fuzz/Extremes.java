package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Limits;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Values on and around the edges of what fields may hold. */
final class Extremes {
  static final List<Long> WHOLE =
      List.of(
          0L,
          1L,
          -1L,
          2L,
          127L,
          128L,
          3_999_999L,
          4_000_000L,
          2_000_000_000L,
          (1L << 31) - 1,
          1L << 31,
          -(1L << 31),
          1L << 32,
          99_999_999_999L,
          Limits.MAX_TOKENS,
          Limits.MAX_TOKENS + 1,
          Limits.MAX_DURATION_MICROS,
          Limits.MAX_TIME_MICROS,
          Seeds.NOW_MICROS,
          1L << 53,
          1L << 62,
          Long.MAX_VALUE,
          Long.MIN_VALUE);

  static final List<Double> REAL =
      List.of(
          Double.NaN,
          Double.POSITIVE_INFINITY,
          -1.0,
          0.0,
          Double.MIN_VALUE,
          Double.MAX_VALUE,
          1e19);

  static final List<String> NUMBERS =
      Stream.concat(
              WHOLE.stream().map(String::valueOf),
              Stream.of(
                  "0.5",
                  "-0.0",
                  "1e-9",
                  "31622400",
                  "1e18",
                  "1e308",
                  "1e999",
                  "1e99999999",
                  "1e-99999999",
                  "0e-99999999",
                  "100e2147483647",
                  "1e-2147483647",
                  "NaN",
                  "-Infinity",
                  "9".repeat(30),
                  "1" + "0".repeat(900)))
          .toList();

  /** As they stand between quotes in JSON. */
  static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "\\u0000",
          "\\ud800",
          "\\udc00x",
          "😀".repeat(64),
          "x" + "😀".repeat(160),
          "é".repeat(128),
          "x".repeat(257),
          "\\n",
          "\\\"",
          "'; --",
          "%s%n",
          "${X}",
          "*",
          ".",
          "a,b",
          "1970-01-01T00:00:00Z",
          "0000-01-01T00:00:00+18:00",
          "9999-12-31T23:59:60.9999999-18:00",
          "+999999999-12-31T23:59:59Z",
          "+2922790101-000000",
          "00000101-000000",
          "3650d",
          "1us");

  static final List<String> VALUES =
      List.of(
          "null",
          "true",
          "false",
          "[]",
          "{}",
          "[[]]",
          "[null]",
          "[{}]",
          "{\"\":{}}",
          "[".repeat(70) + "]".repeat(70),
          "{\"a\":".repeat(1100) + "1" + "}".repeat(1100));

  private Extremes() {}

  static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The short ones, as lines of a libFuzzer dictionary. */
  static List<String> dictionary() {
    return Stream.of(NUMBERS, TEXTS, VALUES)
        .flatMap(List::stream)
        .map(word -> word.getBytes(UTF_8))
        .filter(word -> word.length > 0 && word.length < 64)
        .map(word -> '"' + HexFormat.of().withPrefix("\\x").formatHex(word) + '"')
        .toList();
  }
}
