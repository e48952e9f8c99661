package dev.tachline.app.prices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.billing.Money;
import dev.tachline.core.billing.TokenClass;
import dev.tachline.core.event.Limits;
import dev.tachline.core.request.Amounts;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One entry of LiteLLM's price list, whose prices are US dollars for a single token. */
final class LiteLlmModel {
  private static final String INPUT = "input_cost_per_token";
  private static final String OUTPUT = "output_cost_per_token";
  private static final String TIERED = "tiered_pricing";
  private static final int MAX_DIGITS = 90;

  /** Our rate for each of their fields. Of two fields for one rate, the first wins. */
  private static final List<Map.Entry<String, TokenClass>> FIELDS =
      List.of(
          Map.entry(INPUT, TokenClass.INPUT),
          Map.entry("cache_read_input_token_cost", TokenClass.CACHED_INPUT),
          Map.entry("input_cost_per_token_cache_hit", TokenClass.CACHED_INPUT),
          Map.entry("cache_creation_input_token_cost", TokenClass.CACHE_WRITE),
          Map.entry(OUTPUT, TokenClass.OUTPUT),
          Map.entry("output_cost_per_reasoning_token", TokenClass.REASONING));

  private static final Pattern THRESHOLD = Pattern.compile("(.+)(_above_(\\d{1,9})(k?)_tokens)");
  private static final Pattern PRICE_FIELD = Pattern.compile("cost|pricing|multiplier");

  private final JsonNode entry;
  private final Set<String> used = new HashSet<>();

  /**
   * An entry in our terms.
   *
   * @param tiers by the prompt size that each starts above
   * @param leftOut its other prices, which a rule cannot express
   */
  record Mapped(
      Map<TokenClass, BigDecimal> perMillion,
      NavigableMap<Long, Map<TokenClass, BigDecimal>> tiers,
      List<String> leftOut) {
    boolean free() {
      return Stream.concat(Stream.of(perMillion), tiers.values().stream())
          .flatMap(rates -> rates.values().stream())
          .allMatch(rate -> rate.signum() == 0);
    }
  }

  private LiteLlmModel(JsonNode entry) {
    this.entry = entry;
  }

  /** Throws IllegalArgumentException with the reason for an entry that no rule can express. */
  static Mapped map(String name, JsonNode entry) {
    if (name.contains("*")) {
      throw new IllegalArgumentException("the * in the name would match other models");
    }
    if (name.isBlank() || name.getBytes(UTF_8).length > Limits.MAX_TEXT_BYTES) {
      throw new IllegalArgumentException("no request can have that name");
    }
    Mapped mapped = new LiteLlmModel(entry).map();
    if (mapped.free() && !mapped.leftOut().isEmpty()) {
      throw new IllegalArgumentException("not priced by the token");
    }
    return mapped;
  }

  private Mapped map() {
    Map<TokenClass, BigDecimal> base = rates(entry, "", Map.of());
    NavigableMap<Long, Map<TokenClass, BigDecimal>> tiers = new TreeMap<>();
    if (entry.path(TIERED).path(0).has("range")) {
      tiers = ranges(base);
      base = requireNonNull(tiers.remove(0L));
    } else {
      // Their tiers keep the rates that they do not name, and ours inherit none.
      Map<TokenClass, BigDecimal> below = base;
      for (Map.Entry<Long, String> threshold : thresholds().entrySet()) {
        below = rates(entry, threshold.getValue(), below);
        tiers.put(threshold.getKey(), below);
      }
    }
    complete(base);
    tiers.values().forEach(this::complete);
    List<String> leftOut =
        entry.properties().stream()
            .filter(field -> PRICE_FIELD.matcher(field.getKey()).find())
            .filter(field -> !used.contains(field.getKey()) && !isNothing(field.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    return new Mapped(base, tiers, leftOut);
  }

  private NavigableMap<Long, Map<TokenClass, BigDecimal>> ranges(Map<TokenClass, BigDecimal> base) {
    used.add(TIERED);
    NavigableMap<Long, Map<TokenClass, BigDecimal>> tiers = new TreeMap<>();
    for (JsonNode tier : entry.path(TIERED)) {
      JsonNode start = tier.path("range").path(0);
      if (!start.canConvertToInt()
          || !start.canConvertToExactIntegral()
          || start.asLong() < 0
          || tiers.put(start.asLong(), rates(tier, "", base)) != null) {
        throw new IllegalArgumentException("a range in tiered_pricing has no start of its own");
      }
    }
    if (!tiers.containsKey(0L)) {
      throw new IllegalArgumentException("no range in tiered_pricing starts at 0");
    }
    return tiers;
  }

  /** The suffix of each tier's fields, by the prompt size that it starts above. */
  private Map<Long, String> thresholds() {
    // xAI's long-context rates start at the threshold, and everyone else's after it.
    int early = entry.path("litellm_provider").asText().equals("xai") ? 1 : 0;
    Map<Long, String> suffixes = new TreeMap<>();
    for (Map.Entry<String, JsonNode> field : entry.properties()) {
      Matcher name = THRESHOLD.matcher(field.getKey());
      if (name.matches() && FIELDS.stream().anyMatch(ours -> ours.getKey().equals(name.group(1)))) {
        long tokens = Long.parseLong(name.group(3)) * (name.group(4).isEmpty() ? 1 : 1000);
        suffixes.put(Math.max(0, tokens - early), name.group(2));
      }
    }
    return suffixes;
  }

  private Map<TokenClass, BigDecimal> rates(
      JsonNode holder, String suffix, Map<TokenClass, BigDecimal> otherwise) {
    Map<TokenClass, BigDecimal> rates = new EnumMap<>(TokenClass.class);
    for (Map.Entry<String, TokenClass> field : FIELDS) {
      String name = field.getKey() + suffix;
      if (holder.hasNonNull(name)) {
        rates.putIfAbsent(field.getValue(), perMillion(name, holder.path(name)));
        used.add(name);
      }
    }
    otherwise.forEach(rates::putIfAbsent);
    return rates;
  }

  private void complete(Map<TokenClass, BigDecimal> rates) {
    boolean input = rates.containsKey(TokenClass.INPUT);
    if (input && entry.path("mode").asText().equals("embedding")) {
      rates.putIfAbsent(TokenClass.OUTPUT, BigDecimal.ZERO);
    }
    boolean output = rates.containsKey(TokenClass.OUTPUT);
    if (!input || !output) {
      throw new IllegalArgumentException(
          input || output ? "no " + (input ? OUTPUT : INPUT) : "not priced by the token");
    }
  }

  private static BigDecimal perMillion(String name, JsonNode value) {
    try {
      BigDecimal each = Amounts.parse(value.asText().strip()).stripTrailingZeros();
      if (each.signum() >= 0
          && each.scale() <= MAX_DIGITS
          && (long) each.precision() - each.scale() <= MAX_DIGITS) {
        return Money.exact(each.movePointRight(6));
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          name + (value.isNumber() ? " is out of range" : " is not a number"), e);
    }
    throw new IllegalArgumentException(name + " is out of range");
  }

  private static boolean isNothing(JsonNode value) {
    return value.isNull() || (value.isNumber() && value.decimalValue().signum() == 0);
  }
}
