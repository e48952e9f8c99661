package dev.tachline.config;

import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.request.Rates;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The {@code prices} map. */
final class PriceSection {
  private static final String RATES_ADVICE = "Give the rates, as in {input: 1.40, output: 4.40}.";
  private static final String RATE_ADVICE =
      "Give the price of a million tokens, or 0 if they are free.";

  private PriceSection() {}

  static PriceList read(Setting setting) {
    Section section = Section.of(setting, "currency", "bill", "rules");
    return new PriceList(
        section.get("currency").as(PriceSection::currency).orElse(PriceList.DEFAULT.currency()),
        billed(section.get("bill")),
        section.get("rules").items().stream().map(PriceSection::rule).toList());
  }

  private static String currency(String text) {
    if (!text.matches("[A-Za-z][A-Za-z0-9_-]{0,15}")) {
      throw new IllegalArgumentException("is not a currency code, such as USD or EUR.");
    }
    // Otherwise retyping USD as usd would split the stored costs into two currencies.
    return text.toUpperCase(Locale.ROOT);
  }

  private static Set<Status> billed(Setting setting) {
    if (setting.isAbsent()) {
      return PriceList.DEFAULT.billed();
    }
    Set<Status> billed = EnumSet.noneOf(Status.class);
    for (Setting item : setting.items()) {
      item.required("Give a status.")
          .as(text -> Values.choice(text, Status.values(), "a status"))
          .ifPresent(billed::add);
    }
    return billed;
  }

  private static PriceRule rule(Setting setting) {
    Section section = Section.of(setting, "name", "match", "from", "per_million", "tiers");
    Match match = MatchSection.read(section.get("match"));
    Instant from = section.get("from").as(Values::instant).orElse(null);
    String name =
        section
            .get("name")
            .as(Values::name)
            .orElse(MatchSection.describe(match) + (from == null ? "" : "@" + from));
    return new PriceRule(
        name,
        match,
        from,
        rates(section.require("per_million", RATES_ADVICE)),
        tiers(section.get("tiers")));
  }

  private static List<PriceRule.Tier> tiers(Setting setting) {
    List<PriceRule.Tier> tiers = new ArrayList<>();
    Set<Long> thresholds = new HashSet<>();
    for (Setting item : setting.items()) {
      Section section = Section.of(item, "above_input_tokens", "per_million");
      Setting threshold =
          section.require("above_input_tokens", "Give the prompt size that the tier starts above.");
      Optional<Long> tokens = threshold.as(text -> Values.whole(text, 0, Limits.MAX_TOKENS));
      if (tokens.isPresent() && !thresholds.add(tokens.get())) {
        threshold.reject("is the threshold of an earlier tier. Each needs its own.");
      }
      tiers.add(
          new PriceRule.Tier(
              tokens.orElse(0L), rates(section.require("per_million", RATES_ADVICE))));
    }
    return tiers;
  }

  /** Zeros stand in for faulty rates. They are never used, because the faults are thrown. */
  private static Rates rates(Setting setting) {
    if (setting.isAbsent()) {
      return Rates.withFallbacks(BigDecimal.ZERO, null, null, BigDecimal.ZERO, null);
    }
    Section section =
        Section.of(setting, "input", "cached_input", "cache_write", "output", "reasoning");
    return Rates.withFallbacks(
        section.require("input", RATE_ADVICE).as(PriceSection::rate).orElse(BigDecimal.ZERO),
        section.get("cached_input").as(PriceSection::rate).orElse(null),
        section.get("cache_write").as(PriceSection::rate).orElse(null),
        section.require("output", RATE_ADVICE).as(PriceSection::rate).orElse(BigDecimal.ZERO),
        section.get("reasoning").as(PriceSection::rate).orElse(null));
  }

  private static BigDecimal rate(String text) {
    BigDecimal rate = Values.decimal(text);
    if (rate.signum() < 0) {
      throw new IllegalArgumentException("is negative.");
    }
    return rate;
  }
}
