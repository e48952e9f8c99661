package dev.tachline.core.billing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.request.Price;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the usage on one invoice line has in common. */
public record LineKey(
    YearMonth month,
    String model,
    String priceRule,
    @Nullable Long tierAboveInputTokens,
    TokenClass tokenClass,
    BigDecimal ratePerMillion) {
  static final Comparator<LineKey> ORDER =
      Comparator.comparing(LineKey::month, Comparator.reverseOrder())
          .thenComparing(LineKey::model)
          .thenComparing(LineKey::priceRule)
          .thenComparingLong(key -> requireNonNullElse(key.tierAboveInputTokens(), -1L))
          .thenComparing(LineKey::tokenClass)
          .thenComparing(LineKey::ratePerMillion);

  public LineKey {
    ratePerMillion = Money.exact(ratePerMillion);
  }

  public static LineKey of(YearMonth month, String model, Price price, TokenClass tokenClass) {
    return new LineKey(
        month,
        model,
        price.rule(),
        price.tierAboveInputTokens(),
        tokenClass,
        tokenClass.rate(price.perMillion()));
  }

  /** The key of a line that is not a credit. */
  public static LineKey of(InvoiceLine line) {
    return new LineKey(
        line.month(),
        requireNonNull(line.model()),
        requireNonNull(line.priceRule()),
        line.tierAboveInputTokens(),
        requireNonNull(line.tokenClass()),
        requireNonNull(line.ratePerMillion()));
  }

  String describe() {
    String tokens =
        switch (tokenClass) {
          case INPUT -> "input";
          case CACHED_INPUT -> "cache reads";
          case CACHE_WRITE -> "cache writes";
          case OUTPUT -> "output";
          case REASONING -> "reasoning";
        };
    return tierAboveInputTokens == null
        ? model + ", " + tokens
        : String.format(
            Locale.ROOT, "%s, %s, prompts over %,d", model, tokens, tierAboveInputTokens);
  }
}
