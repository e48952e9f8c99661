package dev.tachline.core.billing;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One class of tokens of one model at one price, or one credit.
 *
 * @param line its place on the invoice, from 1
 * @param month when the usage was; on a correction, before the invoice's own month
 * @param estimatedTokens the part of {@code tokens} from requests flagged as estimated
 * @param amount {@code exactAmount}, rounded to the currency's minor unit
 */
public record InvoiceLine(
    int line,
    Kind kind,
    YearMonth month,
    String description,
    @Nullable String model,
    @Nullable String priceRule,
    @Nullable Long tierAboveInputTokens,
    @Nullable TokenClass tokenClass,
    @Nullable Long tokens,
    @Nullable Long estimatedTokens,
    @Nullable BigDecimal ratePerMillion,
    @Nullable String creditId,
    BigDecimal exactAmount,
    BigDecimal amount) {

  /** Why a line is on the invoice. */
  public enum Kind {
    USAGE,
    /** Usage of a closed month that came, changed or got a price after the closing. */
    CORRECTION,
    CREDIT;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
