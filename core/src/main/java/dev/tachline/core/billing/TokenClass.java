package dev.tachline.core.billing;

import dev.tachline.core.request.Rates;
import dev.tachline.core.request.TokenCounts;
import java.math.BigDecimal;
import java.util.Locale;

/** The five classes that tokens are billed in. Each token is in exactly one. */
public enum TokenClass {
  /** The prompt without cache reads and writes. */
  INPUT,
  CACHED_INPUT,
  CACHE_WRITE,
  /** The output without reasoning. */
  OUTPUT,
  REASONING;

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public long of(TokenCounts tokens) {
    return switch (this) {
      case INPUT -> tokens.input() - tokens.cachedInput() - tokens.cacheWrite();
      case CACHED_INPUT -> tokens.cachedInput();
      case CACHE_WRITE -> tokens.cacheWrite();
      case OUTPUT -> tokens.output() - tokens.reasoning();
      case REASONING -> tokens.reasoning();
    };
  }

  public BigDecimal rate(Rates perMillion) {
    return switch (this) {
      case INPUT -> perMillion.input();
      case CACHED_INPUT -> perMillion.cachedInput();
      case CACHE_WRITE -> perMillion.cacheWrite();
      case OUTPUT -> perMillion.output();
      case REASONING -> perMillion.reasoning();
    };
  }
}
