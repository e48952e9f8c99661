package dev.tachline.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Limits;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Reads single values from their text. Each throws IllegalArgumentException with the rest of a
 * sentence about the value, which never repeats it, because it may have come from a variable.
 */
final class Values {
  private static final int MAX_DIGITS = 100;
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,9})?");
  private static final Pattern DIGIT_SEPARATOR = Pattern.compile("(?<=\\d)_(?=\\d)");

  private Values() {}

  /** Exact: the text never passes through a double. */
  static BigDecimal decimal(String text) {
    String digits = DIGIT_SEPARATOR.matcher(text.strip()).replaceAll("");
    if (digits.length() > 3 * MAX_DIGITS || !DECIMAL.matcher(digits).matches()) {
      throw new IllegalArgumentException(
          "is not a number. Write digits and a point only, as in 1.40.");
    }
    BigDecimal value = new BigDecimal(digits).stripTrailingZeros();
    if (value.scale() > MAX_DIGITS || value.precision() - value.scale() > MAX_DIGITS) {
      throw new IllegalArgumentException(
          "has over " + MAX_DIGITS + " digits on one side of the point.");
    }
    return value;
  }

  static long whole(String text, long min, long max) {
    BigDecimal value = decimal(text);
    if (value.scale() > 0
        || value.compareTo(BigDecimal.valueOf(min)) < 0
        || value.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw new IllegalArgumentException("is not a whole number from " + min + " to " + max + ".");
    }
    return value.longValueExact();
  }

  static boolean bool(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException("is not true or false.");
    };
  }

  static String name(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("is empty.");
    }
    if (text.getBytes(UTF_8).length > Limits.MAX_TEXT_BYTES) {
      throw new IllegalArgumentException("is over " + Limits.MAX_TEXT_BYTES + " bytes long.");
    }
    return text;
  }

  /** One of an enum's constants, in lower case. */
  static <E extends Enum<E>> E choice(String text, E[] choices, String kind) {
    List<String> names =
        Arrays.stream(choices).map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList();
    if (!names.contains(text)) {
      throw new IllegalArgumentException("is not " + kind + ". " + Spelling.advice(text, names));
    }
    return choices[names.indexOf(text)];
  }

  /** RFC 3339, or a date, which starts at midnight UTC. */
  static Instant instant(String text) {
    String time = text.strip().toUpperCase(Locale.ROOT).replace(' ', 'T');
    try {
      if (time.matches("\\d{4}-\\d\\d-\\d\\d")) {
        return LocalDate.parse(time).atStartOfDay().toInstant(ZoneOffset.UTC);
      }
      if (time.matches("\\d{4}-.*")) {
        return OffsetDateTime.parse(time.replaceFirst("([-+]\\d\\d)(\\d\\d)$", "$1:$2"))
            .toInstant();
      }
    } catch (DateTimeException e) {
      throw notATime();
    }
    throw notATime();
  }

  private static IllegalArgumentException notATime() {
    return new IllegalArgumentException(
        "is not a date or a time with a zone. Write 2026-01-31 or 2026-01-31T09:00:00Z.");
  }

  /** A bearer token. One that was read from a file often ends in a line break. */
  static String token(String text) {
    String token = text.strip();
    if (token.isEmpty()) {
      throw new IllegalArgumentException("is empty.");
    }
    if (!token.matches("[!-~]+")) {
      throw new IllegalArgumentException(
          "cannot be sent in a header. Use printable ASCII with no spaces.");
    }
    return token;
  }
}
