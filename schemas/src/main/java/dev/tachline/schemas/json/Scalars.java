package dev.tachline.schemas.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Reads the value that a parser is on, in any spelling that leaves no doubt of its meaning. */
final class Scalars {
  /** A number of this many digits always fits a long. */
  private static final int LONG_DIGITS = 18;

  /** Decimal parsing is quadratic, so a quoted number gets the limit of a bare one. */
  private static final int MAX_NUMBER_CHARACTERS = 1000;

  private Scalars() {}

  /** A number or a boolean keeps the spelling that it came in. */
  static String text(JsonParser parser) throws IOException {
    if (!parser.currentToken().isScalarValue() || parser.isNaN()) {
      throw BadValueException.at(parser, "is not text.");
    }
    String text = parser.getText();
    if (!isUnicode(text)) {
      throw BadValueException.at(parser, "holds half of a Unicode character.");
    }
    return text;
  }

  /** Half a surrogate pair has no UTF-8 form, so two different ids would become one on Kafka. */
  static boolean isUnicode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return text.codePoints()
            .noneMatch(point -> Character.getType(point) == Character.SURROGATE);
      }
    }
    return true;
  }

  static boolean flag(JsonParser parser) throws IOException {
    String text = parser.getText().strip();
    if (text.equalsIgnoreCase("true") || text.equals("1")) {
      return true;
    }
    if (text.equalsIgnoreCase("false") || text.equals("0")) {
      return false;
    }
    throw BadValueException.at(parser, "is not true or false.");
  }

  static long count(JsonParser parser) throws IOException {
    return nonNegative(parser, true);
  }

  static int smallCount(JsonParser parser) throws IOException {
    long count = count(parser);
    if (count > Integer.MAX_VALUE) {
      throw BadValueException.at(parser, "is too large.");
    }
    return (int) count;
  }

  /** A fraction of a microsecond is dropped. */
  static long duration(JsonParser parser) throws IOException {
    return nonNegative(parser, false);
  }

  private static long nonNegative(JsonParser parser, boolean mustBeWhole) throws IOException {
    if (isPlainLong(parser) && parser.getLongValue() >= 0) {
      return parser.getLongValue();
    }
    BigDecimal number = decimal(parser);
    if (number == null) {
      throw BadValueException.at(parser, "is not a number.");
    }
    if (number.signum() < 0) {
      throw BadValueException.at(parser, "is negative.");
    }
    if (wholeDigits(number) > LONG_DIGITS) {
      throw BadValueException.at(parser, "is too large.");
    }
    long whole = truncate(number, 0);
    if (mustBeWhole && number.compareTo(BigDecimal.valueOf(whole)) != 0) {
      throw BadValueException.at(parser, "is not a whole number.");
    }
    return whole;
  }

  static boolean isPlainLong(JsonParser parser) throws IOException {
    return parser.currentToken() == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
  }

  /** The exact value of a number, bare or in quotes; null for anything else. */
  static @Nullable BigDecimal decimal(JsonParser parser) throws IOException {
    if (parser.getTextLength() > MAX_NUMBER_CHARACTERS) {
      return null;
    }
    try {
      return new BigDecimal(parser.getText().strip());
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Digits before the point, found without expanding an exponent such as 1e999999999. */
  static long wholeDigits(BigDecimal number) {
    return number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
  }

  /** The number times a power of ten, cut to a whole one that the caller knows to fit a long. */
  static long truncate(BigDecimal number, int powerOfTen) {
    if (number.signum() == 0 || wholeDigits(number) + powerOfTen <= 0) {
      return 0;
    }
    return number.scaleByPowerOfTen(powerOfTen).setScale(0, RoundingMode.DOWN).longValueExact();
  }
}
