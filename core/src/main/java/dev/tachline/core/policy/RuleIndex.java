package dev.tachline.core.policy;

import dev.tachline.core.request.Identity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds a request's price rule without trying them all. Rules are filed under the tenant or model
 * that they name exactly, so only those with a pattern for both are tried for every request.
 */
final class RuleIndex {
  private static final Comparator<PriceRule> BEST_FIRST =
      Comparator.comparing((PriceRule rule) -> rule.match().namesTenant())
          .thenComparingLong(PriceRule::fromMicros)
          .reversed();

  private final Map<Names, List<Ranked>> filed = new HashMap<>();

  /** Null stands for a pattern. */
  private record Names(@Nullable String tenant, @Nullable String model) {}

  private record Ranked(int rank, long fromMicros, PriceRule rule) {}

  RuleIndex(List<PriceRule> rules) {
    int rank = 0;
    // The sort is stable, so of equals the first listed stays first.
    for (PriceRule rule : rules.stream().sorted(BEST_FIRST).toList()) {
      Names names = new Names(exact(rule.match().tenant()), exact(rule.match().model()));
      filed
          .computeIfAbsent(names, absent -> new ArrayList<>())
          .add(new Ranked(rank++, rule.fromMicros(), rule));
    }
  }

  @Nullable PriceRule best(Identity identity, long timeMicros) {
    if (filed.isEmpty()) {
      return null;
    }
    Ranked best =
        better(null, new Names(identity.tenant(), identity.model()), identity, timeMicros);
    best = better(best, new Names(identity.tenant(), null), identity, timeMicros);
    best = better(best, new Names(null, identity.model()), identity, timeMicros);
    best = better(best, new Names(null, null), identity, timeMicros);
    return best == null ? null : best.rule();
  }

  private @Nullable Ranked better(
      @Nullable Ranked best, Names names, Identity identity, long timeMicros) {
    for (Ranked next : filed.getOrDefault(names, List.of())) {
      if (best != null && next.rank() > best.rank()) {
        break;
      }
      if (next.fromMicros() <= timeMicros && next.rule().match().matches(identity)) {
        return next;
      }
    }
    return best;
  }

  private static @Nullable String exact(@Nullable String pattern) {
    return pattern == null || pattern.contains("*") ? null : pattern;
  }
}
