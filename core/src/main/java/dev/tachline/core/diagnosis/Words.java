package dev.tachline.core.diagnosis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Figures for sentences, to about the precision that they have. */
final class Words {
  private Words() {}

  static String time(double micros) {
    return micros >= 999_500 ? number(micros / 1e6) + " s" : number(micros / 1000) + " ms";
  }

  static String number(double value) {
    if (!Double.isFinite(value)) {
      return "?";
    }
    if (Math.abs(value) >= 10) {
      return String.format(Locale.ROOT, "%,.0f", value);
    }
    return new BigDecimal(value).round(new MathContext(2)).stripTrailingZeros().toPlainString();
  }

  static String percent(double share) {
    return number(100 * Math.max(0, Math.min(1, share))) + "%";
  }

  static String times(double factor) {
    return number(factor) + " times";
  }
}
