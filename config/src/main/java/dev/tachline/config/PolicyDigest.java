package dev.tachline.config;

import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.policy.Slo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;

/** Names a set of SLOs and prices, alike in every process. It depends on no secret. */
public final class PolicyDigest {
  private static final int DIGITS = 12;

  private PolicyDigest() {}

  public static String of(Policy policy) {
    PriceList prices = policy.prices();
    List<Object> parts =
        new ArrayList<>(List.of(prices.currency(), new TreeSet<>(prices.billed())));
    for (Slo slo : policy.slos()) {
      parts.add(List.of(slo.name(), inOrder(slo.match()), slo.targets(), slo.objective()));
    }
    for (PriceRule rule : prices.rules()) {
      parts.add(
          Arrays.asList(
              rule.name(), inOrder(rule.match()), rule.from(), rule.perMillion(), rule.tiers()));
    }
    return ApiKey.hashOf(parts.toString())
        .substring(ApiKey.HASH_PREFIX.length())
        .substring(0, DIGITS);
  }

  /** The order of an immutable map or set differs from one JVM to the next. */
  private static List<?> inOrder(Match match) {
    return Arrays.asList(
        match.model(), match.tenant(), match.useCase(), new TreeMap<>(match.labels()));
  }
}
