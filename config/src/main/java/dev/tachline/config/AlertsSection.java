package dev.tachline.config;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.policy.Match;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The {@code alerts} map. */
final class AlertsSection {
  private static final long MAX_REQUESTS = 1_000_000_000;
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration LONGEST_WINDOW = Duration.ofDays(30);

  private AlertsSection() {}

  /** {@code zone} is the billing time zone, in which a budget's month begins. */
  static AlertSettings read(Setting setting, ZoneId zone) {
    Section section =
        Section.of(
            setting, "burn", "ceilings", "hung", "silent", "budgets", "alertmanagers", "webhooks");
    AlertRules rules =
        new AlertRules(
            burn(section.get("burn")),
            CeilingSection.read(section.get("ceilings")),
            hung(section.get("hung")),
            silent(section.get("silent")),
            budgets(section.get("budgets")),
            zone);
    return new AlertSettings(
        rules, ReceiverSection.read(section.get("alertmanagers"), section.get("webhooks")));
  }

  private static AlertRules.Burn burn(Setting setting) {
    Section section =
        Section.of(setting, "enabled", "windows", "min_requests", "min_bad", "tenants");
    AlertRules.Burn usual = AlertRules.Burn.DEFAULT;
    List<AlertRules.Windows> rows = new ArrayList<>();
    section.get("windows").items().forEach(item -> windows(item).ifPresent(rows::add));
    List<Match> tenants = new ArrayList<>();
    for (Setting item : section.get("tenants").items()) {
      item.required("Give a tenant's name or a pattern.")
          .as(AlertsSection::tenants)
          .ifPresent(tenants::add);
    }
    List<AlertRules.Windows> table = section.get("windows").isAbsent() ? usual.windows() : rows;
    return new AlertRules.Burn(
        enabled(section) ? table : List.of(),
        requests(section.get("min_requests"), usual.minRequests()),
        requests(section.get("min_bad"), usual.minBad()),
        tenants);
  }

  private static Optional<AlertRules.Windows> windows(Setting item) {
    Section section = Section.of(item, "long", "short", "factor", "severity");
    Optional<Duration> longer =
        section
            .require("long", "Give a duration, as in 1h.")
            .as(within(Duration.ofSeconds(10), LONGEST_WINDOW, "10s to 30d"));
    Optional<Duration> shorter =
        section
            .require("short", "Give a duration, as in 5m.")
            .as(within(Duration.ofSeconds(10), LONGEST_WINDOW, "10s to 30d"));
    Optional<BigDecimal> factor =
        section.require("factor", "Give a burn rate, as in 14.4.").as(AlertsSection::positive);
    Alert.Severity severity = severity(section, Alert.Severity.PAGE);
    if (longer.isEmpty() || shorter.isEmpty() || factor.isEmpty()) {
      return Optional.empty();
    }
    if (shorter.get().compareTo(longer.get()) > 0) {
      section.get("short").reject("is longer than long. Swap them.");
    }
    return Optional.of(
        new AlertRules.Windows(severity, longer.get(), shorter.get(), factor.get().doubleValue()));
  }

  private static AlertRules.Hung hung(Setting setting) {
    Section section = Section.of(setting, "enabled", "after", "min_requests", "severity");
    AlertRules.Hung usual = AlertRules.Hung.DEFAULT;
    return new AlertRules.Hung(
        enabled(section),
        section
            .get("after")
            .as(within(SECOND, Duration.ofHours(1), "1s to 1h"))
            .orElse(usual.after()),
        requests(section.get("min_requests"), usual.minRequests()),
        severity(section, usual.severity()));
  }

  private static AlertRules.Silent silent(Setting setting) {
    Section section = Section.of(setting, "enabled", "after", "retire_after");
    AlertRules.Silent usual = AlertRules.Silent.DEFAULT;
    Duration after =
        section
            .get("after")
            .as(within(Duration.ofSeconds(4), Duration.ofDays(1), "4s to 1d"))
            .orElse(usual.after());
    Duration retire =
        section
            .get("retire_after")
            .as(within(SECOND, Duration.ofDays(7), "1s to 7d"))
            .orElse(usual.retireAfter());
    if (retire.compareTo(after) <= 0) {
      setting.fault("would never fire. Set retire_after (1h by default) above after.");
    }
    return new AlertRules.Silent(enabled(section), after, retire);
  }

  private static List<AlertRules.Budget> budgets(Setting setting) {
    List<AlertRules.Budget> budgets = new ArrayList<>();
    for (Setting item : setting.items()) {
      Section section = Section.of(item, "tenant", "monthly", "severity");
      Optional<String> tenant =
          section
              .require("tenant", "Give a tenant's name, or \"*\" for each one.")
              .as(Values::name);
      Optional<BigDecimal> monthly =
          section.require("monthly", "Give an amount, as in 5000.").as(AlertsSection::positive);
      Alert.Severity severity = severity(section, Alert.Severity.TICKET);
      if (tenant.isPresent()
          && budgets.stream().anyMatch(earlier -> earlier.covers(tenant.get()))) {
        section
            .get("tenant")
            .reject("is covered by an earlier budget, and the first match wins. Move it up.");
      } else if (tenant.isPresent() && monthly.isPresent()) {
        budgets.add(new AlertRules.Budget(tenants(tenant.get()), monthly.get(), severity));
      }
    }
    return budgets;
  }

  private static Match tenants(String pattern) {
    return new Match(null, Values.name(pattern), null, Map.of());
  }

  private static boolean enabled(Section section) {
    return section.get("enabled").as(Values::bool).orElse(true);
  }

  private static BigDecimal positive(String text) {
    BigDecimal value = Values.decimal(text);
    if (value.signum() <= 0) {
      throw new IllegalArgumentException("is not above 0.");
    }
    return value;
  }

  static long requests(Setting setting, long usual) {
    return setting.as(text -> Values.whole(text, 1, MAX_REQUESTS)).orElse(usual);
  }

  static Alert.Severity severity(Section section, Alert.Severity usual) {
    return section.get("severity").as(AlertsSection::severity).orElse(usual);
  }

  static Alert.Severity severity(String text) {
    return Values.choice(text, Alert.Severity.values(), "a severity");
  }

  static Function<String, Duration> within(Duration least, Duration most, String range) {
    return text -> {
      Duration length = Durations.parse(text);
      if (length.compareTo(least) < 0 || length.compareTo(most) > 0) {
        throw new IllegalArgumentException("is not from " + range + ".");
      }
      return length;
    };
  }
}
