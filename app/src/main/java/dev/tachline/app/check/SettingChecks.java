package dev.tachline.app.check;

import dev.tachline.config.ApiKey;
import dev.tachline.config.RevokedKeys;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.policy.Slo;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What a valid configuration holds, and what in it is seldom meant. */
final class SettingChecks {
  private static final int SHORTEST_KEY = 16;

  private SettingChecks() {}

  static void slos(Policy policy, Consumer<Finding> report) {
    List<Slo> slos = policy.slos();
    report.accept(
        Finding.ok(
            slos.isEmpty()
                ? "None, so the default one judges every request."
                : slos.stream().map(Slo::name).collect(Collectors.joining(", ", "", "."))));
    for (int i = 0; i < slos.size(); i++) {
      Slo slo = slos.get(i);
      slos.subList(0, i).stream()
          .filter(
              earlier -> earlier.match().equals(Match.ALL) || earlier.match().equals(slo.match()))
          .findFirst()
          .map(
              earlier ->
                  "%s judges nothing: %s matches its requests first. Move it up."
                      .formatted(slo.name(), earlier.name()))
          .ifPresent(message -> report.accept(Finding.warning(message)));
    }
  }

  static void prices(PriceList prices, Instant now, Consumer<Finding> report) {
    List<PriceRule> rules = prices.rules();
    if (rules.isEmpty()) {
      report.accept(Finding.ok("No rules, so requests are counted as unpriced."));
      return;
    }
    report.accept(Finding.ok("Rules in %s: %d.".formatted(prices.currency(), rules.size())));
    Map<List<?>, Integer> firsts = new HashMap<>();
    for (int i = 0; i < rules.size(); i++) {
      Integer first =
          firsts.putIfAbsent(Arrays.asList(rules.get(i).match(), rules.get(i).from()), i);
      if (first != null) {
        report.accept(
            Finding.warning(
                "prices.rules[%d] prices nothing: rules[%d] has the same match and from. Give it a later from, or remove one."
                    .formatted(i, first)));
      }
    }
    if (rules.stream().allMatch(rule -> rule.from() != null && rule.from().isAfter(now))) {
      report.accept(
          Finding.warning(
              "No rule is in force yet, so today's requests are unpriced. Check each from."));
    }
  }

  static void keys(List<ApiKey> keys, Consumer<Finding> report) {
    Map<String, Long> byRole =
        keys.stream()
            .collect(
                Collectors.groupingBy(
                    key -> key.role().name().toLowerCase(Locale.ROOT),
                    TreeMap::new,
                    Collectors.counting()));
    report.accept(
        Finding.ok(
            keys.isEmpty()
                ? "None, so whoever reaches the port is an admin."
                : byRole.entrySet().stream()
                    .map(role -> role.getValue() + " " + role.getKey())
                    .collect(Collectors.joining(", ", "", "."))));
    RevokedKeys.warnings(keys).forEach(why -> report.accept(Finding.warning(why)));
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i).key().length() < SHORTEST_KEY) {
        report.accept(
            Finding.warning(
                "auth.keys[" + i + "] is short enough to guess. Make one with tachline key."));
      }
    }
  }
}
