package dev.tachline.core.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Rates;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RuleIndexTest {
  private static final List<String> PATTERNS = Arrays.asList(null, "*", "a", "ab", "b", "a*", "*b");
  private static final List<String> NAMES = List.of("a", "ab", "b", "c");

  @Test
  void findsWhatTryingEveryRuleWould() {
    Random random = new Random(1);
    Rates free = Rates.withFallbacks(BigDecimal.ZERO, null, null, BigDecimal.ZERO, null);
    for (int round = 0; round < 2_000; round++) {
      List<PriceRule> rules = new ArrayList<>();
      for (int i = random.nextInt(12); i > 0; i--) {
        Match match = new Match(any(PATTERNS, random), any(PATTERNS, random), null, Map.of());
        Instant from = random.nextBoolean() ? null : Instant.ofEpochSecond(random.nextInt(4));
        rules.add(new PriceRule("rule " + i, match, from, free, List.of()));
      }
      Identity who =
          new Identity(any(NAMES, random), any(NAMES, random), null, null, Map.of(), null, null);
      long micros = random.nextInt(4) * 1_000_000L;

      PriceRule best = null;
      for (PriceRule rule : rules) {
        if (rule.match().matches(who)
            && rule.fromMicros() <= micros
            && (best == null || outranks(rule, best))) {
          best = rule;
        }
      }
      assertThat(new RuleIndex(rules).best(who, micros)).isEqualTo(best);
    }
  }

  private static boolean outranks(PriceRule rule, PriceRule other) {
    return rule.match().namesTenant() == other.match().namesTenant()
        ? rule.fromMicros() > other.fromMicros()
        : rule.match().namesTenant();
  }

  private static String any(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
