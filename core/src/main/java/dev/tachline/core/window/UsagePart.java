package dev.tachline.core.window;

import dev.tachline.core.request.TokenCounts;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * An addition to the usage ledger. The truth is the sum of all parts; a revised request gives a
 * part with negative counts.
 *
 * @param id unique among all parts
 * @param late the usage was published apart from its window's close
 */
public record UsagePart(String id, boolean late, UsageKey key, long requests, TokenCounts tokens) {
  /** The exact cost; null when the requests are not billed or have no price. */
  public @Nullable BigDecimal cost() {
    return key.charge().amountFor(tokens);
  }
}
