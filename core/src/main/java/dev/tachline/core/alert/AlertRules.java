package dev.tachline.core.alert;

import dev.tachline.core.billing.BillingSettings;
import dev.tachline.core.policy.Match;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;

/**
 * Everything that decides which alerts fire.
 *
 * @param budgets the first that matches a tenant applies to it
 * @param zone where a budget's month begins
 */
public record AlertRules(
    Burn burn,
    List<Ceiling> ceilings,
    Hung hung,
    Silent silent,
    List<Budget> budgets,
    ZoneId zone) {
  public static final AlertRules DEFAULT =
      new AlertRules(
          Burn.DEFAULT,
          List.of(),
          Hung.DEFAULT,
          Silent.DEFAULT,
          List.of(),
          BillingSettings.DEFAULT.timeZone());

  public AlertRules {
    ceilings = List.copyOf(ceilings);
    budgets = List.copyOf(budgets);
  }

  /**
   * Error-budget burn.
   *
   * @param windows none turns the rule off
   * @param minRequests the fewest eligible requests in a long window
   * @param minBad the fewest bad ones
   * @param tenants matches the tenants that also get alerts of their own
   */
  public record Burn(List<Windows> windows, long minRequests, long minBad, List<Match> tenants) {
    public static final Burn DEFAULT =
        new Burn(
            List.of(
                new Windows(Alert.Severity.PAGE, Duration.ofHours(1), Duration.ofMinutes(5), 14.4),
                new Windows(Alert.Severity.PAGE, Duration.ofHours(6), Duration.ofMinutes(30), 6),
                new Windows(Alert.Severity.TICKET, Duration.ofDays(1), Duration.ofHours(2), 3),
                new Windows(Alert.Severity.TICKET, Duration.ofDays(3), Duration.ofHours(6), 1)),
            20,
            10,
            List.of());

    public Burn {
      windows = windows.stream().sorted(Comparator.comparing(Windows::longer)).toList();
      tenants = List.copyOf(tenants);
    }
  }

  /** A row of the burn table: both windows must burn faster than the factor. */
  public record Windows(
      Alert.Severity severity, Duration longer, Duration shorter, double factor) {}

  /**
   * Open requests that are past their target.
   *
   * @param after how far past it they must be
   * @param minRequests how many of them a node must have
   */
  public record Hung(boolean enabled, Duration after, long minRequests, Alert.Severity severity) {
    public static final Hung DEFAULT =
        new Hung(true, Duration.ofSeconds(10), 3, Alert.Severity.PAGE);
  }

  /**
   * A model or node that was busy and sends nothing.
   *
   * @param after the shortest silence that fires
   * @param retireAfter the silence after which it is taken to be gone for good
   */
  public record Silent(boolean enabled, Duration after, Duration retireAfter) {
    public static final Silent DEFAULT =
        new Silent(true, Duration.ofMinutes(2), Duration.ofHours(1));
  }

  /** What each tenant that matches may spend in a month, in the price list's currency. */
  public record Budget(Match tenants, BigDecimal monthly, Alert.Severity severity) {
    public boolean covers(String tenant) {
      return Match.matches(tenants.tenant(), tenant);
    }
  }
}
