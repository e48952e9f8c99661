package dev.tachline.core.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.TokenCounts;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PriceListTest {
  private static final Identity ACME =
      Identity.of(Attribution.of("llama-70b", "acme"), Attribution.NONE);
  private static final Instant APRIL = Instant.parse("2026-04-01T00:00:00Z");

  private static Rates rates(String input) {
    return Rates.withFallbacks(new BigDecimal(input), null, null, new BigDecimal("4.40"), null);
  }

  private static PriceRule rule(String name, String tenant, Instant from) {
    return new PriceRule(
        name, new Match("llama-*", tenant, null, Map.of()), from, rates("1"), List.of());
  }

  private static Price price(long timeMicros, long input, PriceRule... rules) {
    return new PriceList("USD", Set.of(Status.OK), List.of(rules))
        .chargeFor(ACME, Status.OK, timeMicros, input)
        .price();
  }

  @Test
  void aTenantsRuleBeatsTheLatestWhichBeatsTheFirst() {
    long now = Micros.of(APRIL);

    assertThat(price(now, 1, rule("first", null, null), rule("second", null, null)).rule())
        .isEqualTo("first");
    assertThat(price(now, 1, rule("first", null, null), rule("april", null, APRIL)).rule())
        .isEqualTo("april");
    assertThat(price(now - 1, 1, rule("first", null, null), rule("april", null, APRIL)).rule())
        .isEqualTo("first");
    assertThat(price(now, 1, rule("april", null, APRIL), rule("own", "acme", null)).rule())
        .isEqualTo("own");
    assertThat(price(now, 1, rule("other", "globex", null))).isNull();
  }

  @Test
  void theHighestTierExceededWinsInAnyOrder() {
    var tiered =
        new PriceRule(
            "tiered",
            Match.ALL,
            null,
            rates("1"),
            List.of(new PriceRule.Tier(10, rates("2")), new PriceRule.Tier(100, rates("3"))));

    assertThat(
            Stream.of(10, 11, 100, 101)
                .map(input -> price(0, input, tiered).perMillion().input().intValue()))
        .containsExactly(1, 2, 2, 3);
  }

  @Test
  void costIsNeverRounded() {
    assertThat(rates("0.000000000000000000007").costOf(new TokenCounts(3, 0, 0, 1, 0)))
        .isEqualByComparingTo("0.000004400000000000000000021");
  }

  @ParameterizedTest
  @CsvSource({
    "llama-70b, true",
    "*, true",
    "llama-*, true",
    "*-70b, true",
    "l*a*-*b, true",
    "llama-70b*, true",
    "**b, true",
    "llama, false",
    "llama.70b, false",
    "*-8b, false",
    "llama-70*70b, false",
    "LLAMA-*, false"
  })
  void onlyTheStarIsAWildcard(String pattern, boolean matches) {
    assertThat(new Match(pattern, null, null, Map.of()).matches(ACME)).isEqualTo(matches);
  }
}
