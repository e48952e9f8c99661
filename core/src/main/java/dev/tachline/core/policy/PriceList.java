package dev.tachline.core.policy;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Identity;
import java.util.List;
import java.util.Set;

/**
 * Decides what each request costs.
 *
 * @param billed the statuses that are charged for
 */
public record PriceList(String currency, Set<Status> billed, List<PriceRule> rules) {
  public static final PriceList DEFAULT =
      new PriceList("USD", Set.of(Status.OK, Status.CANCELLED), List.of());

  public PriceList {
    billed = Set.copyOf(billed);
    rules = List.copyOf(rules);
  }

  /**
   * Of the matching rules in force at {@code timeMicros}, takes one that names a tenant first, then
   * the latest to come into force, then the first listed.
   */
  public Charge chargeFor(Identity identity, Status status, long timeMicros, long inputTokens) {
    if (!billed.contains(status)) {
      return Charge.NONE;
    }
    PriceRule best = null;
    for (PriceRule rule : rules) {
      if (rule.fromMicros() <= timeMicros
          && rule.match().matches(identity)
          && (best == null || outranks(rule, best))) {
        best = rule;
      }
    }
    return best == null ? Charge.UNPRICED : new Charge(true, best.priceFor(inputTokens, currency));
  }

  private static boolean outranks(PriceRule rule, PriceRule other) {
    if (rule.match().namesTenant() != other.match().namesTenant()) {
      return rule.match().namesTenant();
    }
    return rule.fromMicros() > other.fromMicros();
  }
}
