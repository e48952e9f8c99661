package dev.tachline.app.export;

import java.math.BigDecimal;

/** The digits that a column of money needs, so that its Parquet type rounds nothing. */
final class MoneyWidth {
  private static final int MAX_DIGITS = 38;

  /** The same for all ordinary prices, so that files can be read together. */
  private static final int USUAL_SCALE = 18;

  private int wholeDigits;
  private int scale = USUAL_SCALE;

  /** Returns the amount as plain text. */
  String fit(BigDecimal amount) {
    BigDecimal shortest = amount.stripTrailingZeros();
    wholeDigits = Math.max(wholeDigits, shortest.precision() - shortest.scale());
    scale = Math.max(scale, shortest.scale());
    return shortest.toPlainString();
  }

  /** Text where no decimal holds every digit. */
  String sqlType() {
    return wholeDigits + scale > MAX_DIGITS
        ? "VARCHAR"
        : "DECIMAL(" + MAX_DIGITS + ", " + scale + ")";
  }
}
