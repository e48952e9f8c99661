package dev.tachline.app.prices;

import dev.tachline.core.billing.TokenClass;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes price rules as the configuration file takes them. */
final class RuleYaml {
  static final String HEADING = "prices:\n  currency: USD\n  rules:\n";

  private RuleYaml() {}

  static String of(String model, @Nullable Instant from, LiteLlmModel.Mapped rule) {
    StringBuilder yaml = new StringBuilder("    - match: {model: " + quoted(model) + "}\n");
    if (from != null) {
      yaml.append("      from: ").append(from).append('\n');
    }
    yaml.append("      per_million: ").append(rates(rule.perMillion())).append('\n');
    if (!rule.tiers().isEmpty()) {
      yaml.append("      tiers:\n");
    }
    rule.tiers()
        .forEach(
            (above, rates) ->
                yaml.append("        - above_input_tokens: " + above + "\n")
                    .append("          per_million: " + rates(rates) + "\n"));
    return yaml.toString();
  }

  private static String rates(Map<TokenClass, BigDecimal> rates) {
    return rates.entrySet().stream()
        .map(rate -> rate.getKey().key() + ": " + rate.getValue().toPlainString())
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** With its dollar signs escaped too, so that no name is taken for an environment variable. */
  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            point -> {
              if (point < ' ' || point > '~' || point == '"' || point == '\\') {
                quoted.append(String.format(Locale.ROOT, "\\U%08x", point));
              } else {
                quoted.appendCodePoint(point);
              }
            });
    return quoted.append('"').toString().replace("${", "$${");
  }
}
