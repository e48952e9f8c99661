package dev.tachline.schemas.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Micros;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * Reads a time as microseconds since the epoch. The text form is read by hand, because {@code
 * DateTimeFormatter} would take longer than all the rest of an event and stops at nine decimals.
 */
final class Times {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final String SHAPE = "0000-00-00T00:00:00";
  private static final String OUT_OF_RANGE = "is not between 1970 and 9999.";
  private static final String NOT_A_TIME =
      "is not a time. Use RFC 3339, as in 2026-03-02T10:00:00Z, or a number since the epoch.";

  private Times() {}

  static long micros(JsonParser parser) throws IOException {
    long micros;
    if (Scalars.isPlainLong(parser) && parser.getLongValue() >= 0) {
      micros = Micros.ofEpochNumber(parser.getLongValue());
    } else {
      String text = parser.getText().strip();
      boolean dated = parser.currentToken() == JsonToken.VALUE_STRING && hasShape(text);
      micros = dated ? fromText(parser, text) : fromDecimal(parser);
    }
    if (micros < 0 || micros > Limits.MAX_TIME_MICROS) {
      throw BadValueException.at(parser, OUT_OF_RANGE);
    }
    return micros;
  }

  private static long fromDecimal(JsonParser parser) throws IOException {
    BigDecimal number = Scalars.decimal(parser);
    if (number == null) {
      throw BadValueException.at(parser, NOT_A_TIME);
    }
    long digits = Scalars.wholeDigits(number);
    if (number.signum() < 0 || digits > 21) {
      throw BadValueException.at(parser, OUT_OF_RANGE);
    }
    return Scalars.truncate(number, digits <= 11 ? 6 : digits <= 14 ? 3 : digits <= 17 ? 0 : -3);
  }

  private static boolean hasShape(String text) {
    if (text.length() < SHAPE.length()) {
      return false;
    }
    for (int i = 0; i < SHAPE.length(); i++) {
      char found = text.charAt(i);
      boolean fits =
          switch (SHAPE.charAt(i)) {
            case '0' -> isDigit(found);
            case 'T' -> found == 'T' || found == 't' || found == ' ';
            default -> found == SHAPE.charAt(i);
          };
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static long fromText(JsonParser parser, String text) throws IOException {
    int at = SHAPE.length();
    long fraction = 0;
    if (at + 1 < text.length() && text.charAt(at) == '.' && isDigit(text.charAt(at + 1))) {
      long weight = MICROS_PER_SECOND;
      for (at++; at < text.length() && isDigit(text.charAt(at)); at++) {
        weight /= 10;
        fraction += weight * (text.charAt(at) - '0');
      }
    }
    if (at == text.length()) {
      throw BadValueException.at(parser, "has no zone. Add Z for UTC, or an offset like +01:00.");
    }
    try {
      String zone = text.substring(at).strip();
      ZoneOffset offset = zone.equalsIgnoreCase("Z") ? ZoneOffset.UTC : ZoneOffset.of(zone);
      int second = pair(text, 17);
      var local =
          LocalDateTime.of(
              pair(text, 0) * 100 + pair(text, 2),
              pair(text, 5),
              pair(text, 8),
              pair(text, 11),
              pair(text, 14),
              // Epoch time has no leap second, so it repeats the second before.
              second == 60 ? 59 : second);
      return local.toEpochSecond(offset) * MICROS_PER_SECOND + fraction;
    } catch (DateTimeException e) {
      throw BadValueException.at(parser, NOT_A_TIME);
    }
  }

  private static int pair(String text, int at) {
    return (text.charAt(at) - '0') * 10 + text.charAt(at + 1) - '0';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }
}
