package dev.tachline.app.analyze;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. An unknown one is a dash. */
final class Figures {
  private static final String UNKNOWN = "-";

  private Figures() {}

  static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String count(JsonNode value) {
    return value.isNumber() ? count(value.longValue()) : UNKNOWN;
  }

  /** One decimal, or three where one would hide the value. */
  static String decimal(JsonNode value) {
    if (!value.isNumber()) {
      return UNKNOWN;
    }
    double number = value.doubleValue();
    return String.format(Locale.ROOT, number > 0 && number < 1 ? "%.3f" : "%,.1f", number);
  }

  /** Three significant digits at most. */
  static String brief(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
    return value >= 1000 ? count(rounded.longValue()) : rounded.toPlainString();
  }

  /** Milliseconds, in the unit that suits them. */
  static String time(double millis) {
    return millis >= 999.5 ? brief(millis / 1000) + " s" : brief(millis) + " ms";
  }

  /** Only all is 100%, and only none is 0%. */
  static String percent(JsonNode share) {
    if (!share.isNumber()) {
      return UNKNOWN;
    }
    double value = share.doubleValue() * 100;
    if (value > 0 && value < 0.05) {
      return "<0.1%";
    }
    return value >= 99.95 && value < 100 ? ">99.9%" : String.format(Locale.ROOT, "%.1f%%", value);
  }
}
