package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Terms;
import dev.tachline.core.policy.PriceRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what new terms do to usage that already had a price or a month. */
final class TermsChange {
  private TermsChange() {}

  /** Null if they change no such thing, as when the first prices are given. */
  static @Nullable String between(Terms old, Terms next) {
    if (old.rules().isEmpty()) {
      return null;
    }
    Set<String> oldNames = names(old.rules());
    Set<String> changed = names(without(next.rules(), old.rules()));
    Set<String> added = new TreeSet<>(changed);
    added.removeAll(oldNames);
    changed.removeAll(added);
    Set<String> removed = names(without(old.rules(), next.rules()));
    removed.removeAll(changed);

    List<String> parts = new ArrayList<>();
    list(parts, "changed", changed);
    list(parts, "removed", removed);
    list(parts, "added", added);
    if (parts.isEmpty() && !old.rules().equals(next.rules())) {
      parts.add("price rules put in another order");
    }
    compare(parts, "currency", old.currency(), next.currency());
    compare(parts, "time zone", old.settings().timeZone(), next.settings().timeZone());
    compare(parts, "issuer", old.settings().issuer(), next.settings().issuer());
    compare(parts, "number prefix", old.settings().numberPrefix(), next.settings().numberPrefix());
    return parts.isEmpty() ? null : String.join("; ", parts);
  }

  private static List<PriceRule> without(List<PriceRule> rules, List<PriceRule> others) {
    Set<PriceRule> unwanted = Set.copyOf(others);
    return rules.stream().filter(rule -> !unwanted.contains(rule)).toList();
  }

  private static Set<String> names(List<PriceRule> rules) {
    return rules.stream().map(PriceRule::name).collect(Collectors.toCollection(TreeSet::new));
  }

  private static void list(List<String> parts, String how, Set<String> names) {
    if (!names.isEmpty()) {
      parts.add("price rules " + how + ": " + Obstacles.some(names));
    }
  }

  private static void compare(List<String> parts, String what, Object old, Object next) {
    if (!old.equals(next)) {
      parts.add(what + " from " + old + " to " + next);
    }
  }
}
