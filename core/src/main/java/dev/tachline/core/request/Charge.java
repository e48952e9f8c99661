package dev.tachline.core.request;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Whether a request is billed, and at what price.
 *
 * @param price null when the request is not billable, or no rule matched it
 */
public record Charge(boolean billable, @Nullable Price price) {
  public static final Charge NONE = new Charge(false, null);
  public static final Charge UNPRICED = new Charge(true, null);

  public boolean unpriced() {
    return billable && price == null;
  }

  /** The exact cost of {@code tokens}; null without a price. */
  public @Nullable BigDecimal amountFor(TokenCounts tokens) {
    return price == null ? null : price.perMillion().costOf(tokens);
  }
}
