package dev.tachline.core.request;

import java.math.BigDecimal;

/** Reads a rate or an amount of money that was stored as text. */
public final class Amounts {
  /** Well past any cost that a configuration's rates can come to. */
  private static final int MAX_DIGITS = 400;

  private Amounts() {}

  /**
   * A few bytes such as 1e999999999 would take hours to add to, and so are no amount.
   *
   * @throws IllegalArgumentException if the text is none
   */
  public static BigDecimal parse(String text) {
    BigDecimal amount;
    try {
      amount = text.length() > 3 * MAX_DIGITS ? null : new BigDecimal(text);
    } catch (NumberFormatException e) {
      amount = null;
    }
    if (amount == null
        || amount.scale() > MAX_DIGITS
        || (long) amount.precision() - amount.scale() > MAX_DIGITS) {
      throw new IllegalArgumentException(
          "\"" + text.substring(0, Math.min(text.length(), 40)) + "\" is not an amount of money.");
    }
    return amount;
  }
}
