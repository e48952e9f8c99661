package dev.tachline.core.billing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;

/** Exact amounts, and their one rounding. */
public final class Money {
  private static final int USUAL_DECIMALS = 2;

  private Money() {}

  public static BigDecimal cost(long tokens, BigDecimal perMillion) {
    return exact(perMillion.multiply(BigDecimal.valueOf(tokens)).movePointLeft(6));
  }

  /** The same value in its shortest form, so that equal amounts are equal and read alike. */
  public static BigDecimal exact(BigDecimal amount) {
    BigDecimal shortest = amount.stripTrailingZeros();
    return shortest.scale() < 0 ? shortest.setScale(0) : shortest;
  }

  /** A half goes away from zero, so that taking a line back undoes it to the cent. */
  public static BigDecimal round(BigDecimal amount, String currency) {
    return amount.setScale(decimals(currency), RoundingMode.HALF_UP);
  }

  /** The places of the minor unit in ISO 4217, or 2 for a unit of the user's own. */
  public static int decimals(String currency) {
    try {
      int places = Currency.getInstance(currency).getDefaultFractionDigits();
      return places < 0 ? USUAL_DECIMALS : places;
    } catch (IllegalArgumentException e) {
      return USUAL_DECIMALS;
    }
  }
}
