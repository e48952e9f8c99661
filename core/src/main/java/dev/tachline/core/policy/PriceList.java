package dev.tachline.core.policy;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Identity;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what each request costs. */
public final class PriceList {
  public static final PriceList DEFAULT =
      new PriceList("USD", Set.of(Status.OK, Status.CANCELLED), List.of());

  private final String currency;
  private final Set<Status> billed;
  private final List<PriceRule> rules;
  private final RuleIndex index;

  public PriceList(String currency, Set<Status> billed, List<PriceRule> rules) {
    this.currency = currency;
    this.billed = Set.copyOf(billed);
    this.rules = List.copyOf(rules);
    this.index = new RuleIndex(this.rules);
  }

  public String currency() {
    return currency;
  }

  /** The statuses that are charged for. */
  public Set<Status> billed() {
    return billed;
  }

  public List<PriceRule> rules() {
    return rules;
  }

  public Charge chargeFor(Identity identity, Status status, long timeMicros, long inputTokens) {
    return billed.contains(status)
        ? billableCharge(identity, timeMicros, inputTokens)
        : Charge.NONE;
  }

  /**
   * Of the matching rules in force at {@code timeMicros}, takes one that names a tenant first, then
   * the latest to come into force, then the first listed.
   */
  public Charge billableCharge(Identity identity, long timeMicros, long inputTokens) {
    PriceRule best = index.best(identity, timeMicros);
    return best == null ? Charge.UNPRICED : new Charge(true, best.priceFor(inputTokens, currency));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PriceList list
        && currency.equals(list.currency)
        && billed.equals(list.billed)
        && rules.equals(list.rules);
  }

  @Override
  public int hashCode() {
    return Objects.hash(currency, billed, rules);
  }

  @Override
  public String toString() {
    return "PriceList[currency=%s, billed=%s, rules=%s]".formatted(currency, billed, rules);
  }
}
