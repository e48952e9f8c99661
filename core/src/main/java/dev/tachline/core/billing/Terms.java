package dev.tachline.core.billing;

import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceRule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All of the configuration that bills and reports depend on.
 *
 * @param objectives by the name of the SLO
 */
public record Terms(
    BillingSettings settings,
    String currency,
    List<PriceRule> rules,
    Map<String, Double> objectives) {
  public static final Terms DEFAULT = of(Policy.DEFAULT, BillingSettings.DEFAULT);

  public Terms {
    rules = List.copyOf(rules);
    objectives = Map.copyOf(objectives);
  }

  public static Terms of(Policy policy, BillingSettings settings) {

    return new Terms(
        settings, policy.prices().currency(), policy.prices().rules(), policy.objectives());
  }

  /**
   * What holds once these take over from {@code earlier}. Starting without the configuration file,
   * or with one that says nothing of billing, must not wipe out prices, and an SLO that is gone
   * still judged past requests.
   */
  public Terms after(Terms earlier) {
    if (equals(DEFAULT)) {
      return earlier;
    }
    Terms priced = rules.isEmpty() && !earlier.rules.isEmpty() ? earlier : this;
    Map<String, Double> all = new HashMap<>(earlier.objectives);
    all.putAll(objectives);
    boolean silentOnBilling = rules.isEmpty() && settings.equals(BillingSettings.DEFAULT);
    return new Terms(
        silentOnBilling ? earlier.settings : settings, priced.currency, priced.rules, all);
  }

  public boolean pricesLike(Terms other) {
    return rules.equals(other.rules) && (rules.isEmpty() || currency.equals(other.currency));
  }
}
