package dev.tachline.core.policy;

import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rates for the requests that match, from a given time.
 *
 * @param name identifies the rule on request and usage records
 * @param from when the rule comes into force; null for always
 */
public record PriceRule(
    String name, Match match, @Nullable Instant from, Rates perMillion, List<Tier> tiers) {
  public PriceRule {
    tiers =
        tiers.stream().sorted(Comparator.comparingLong(Tier::aboveInputTokens).reversed()).toList();
  }

  /** Rates for the whole of a request whose prompt is longer than a threshold. */
  public record Tier(long aboveInputTokens, Rates perMillion) {}

  long fromMicros() {
    return from == null ? Long.MIN_VALUE : Micros.of(from);
  }

  Price priceFor(long inputTokens, String currency) {
    for (Tier tier : tiers) {
      if (inputTokens > tier.aboveInputTokens()) {
        return new Price(name, tier.aboveInputTokens(), currency, tier.perMillion());
      }
    }
    return new Price(name, null, currency, perMillion);
  }
}
