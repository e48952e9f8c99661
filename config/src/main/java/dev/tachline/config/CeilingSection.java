package dev.tachline.config;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Ceiling;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.summary.Metric;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.MappingNode;

/** The {@code alerts.ceilings} list. Each item is a rule's text, or a map that holds one. */
final class CeilingSection {
  private static final String EXAMPLE = "Write it as in: p99 ttft > 1s for 2m";
  private static final Pattern RULE =
      Pattern.compile("(?:p(\\d{1,4}(?:\\.\\d{1,4})?)|max) ([^>]+?) ?> ?(.+?)(?: for (.+))?");
  private static final List<String> METRICS =
      Stream.concat(
              Arrays.stream(Metric.values()).map(Metric::key), Stream.of(Slo.STAGE_PREFIX + "NAME"))
          .toList();

  private record Rule(
      String text, double percentile, String metric, Duration limit, Duration lasting) {}

  private CeilingSection() {}

  static List<Ceiling> read(Setting setting) {
    Map<String, Ceiling> byName = new LinkedHashMap<>();
    for (Setting item : setting.items()) {
      boolean isMap = item.node() instanceof MappingNode;
      Section section =
          Section.of(
              isMap ? item : item.child("rule", item.line(), null),
              "rule",
              "name",
              "match",
              "by",
              "over",
              "min_requests",
              "severity");
      Optional<Rule> rule =
          (isMap ? section.get("rule") : item).required(EXAMPLE).as(CeilingSection::rule);
      Ceiling ceiling =
          ceiling(rule.orElse(new Rule("", 100, "", Duration.ZERO, Duration.ZERO)), section);
      if (rule.isPresent() && byName.putIfAbsent(ceiling.name(), ceiling) != null) {
        item.fault("has the same name as an earlier ceiling. Give it a name of its own.");
      }
    }
    return List.copyOf(byName.values());
  }

  private static Ceiling ceiling(Rule rule, Section section) {
    Set<Ceiling.Split> by =
        new HashSet<>(section.get("by").isAbsent() ? Set.of(Ceiling.Split.MODEL) : Set.of());
    for (Setting item : section.get("by").items()) {
      item.required("Use model, node or tenant.")
          .as(text -> Values.choice(text, Ceiling.Split.values(), "something to judge by"))
          .ifPresent(by::add);
    }
    Match match = MatchSection.read(section.get("match"));
    String usualName =
        rule.text() + (match.equals(Match.ALL) ? "" : " where " + MatchSection.describe(match));
    return new Ceiling(
        section.get("name").as(Values::name).orElse(usualName),
        rule.percentile(),
        rule.metric(),
        rule.limit(),
        rule.lasting(),
        section
            .get("over")
            .as(AlertsSection.within(Duration.ofSeconds(10), Duration.ofHours(1), "10s to 1h"))
            .orElse(Ceiling.DEFAULT_OVER),
        match,
        by,
        AlertsSection.requests(section.get("min_requests"), Ceiling.DEFAULT_MIN_REQUESTS),
        AlertsSection.severity(section, Alert.Severity.PAGE));
  }

  private static Rule rule(String written) {
    String text = Values.name(written).strip().replaceAll("\\s+", " ");
    Matcher parts = RULE.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("is not a ceiling. " + EXAMPLE);
    }
    return new Rule(
        text,
        parts.group(1) == null ? 100 : percentile(parts.group(1)),
        metric(parts.group(2)),
        duration("limit", parts.group(3)),
        parts.group(4) == null ? Duration.ZERO : duration("time after for", parts.group(4)));
  }

  /** Summaries spell 99.9 as p999. */
  private static double percentile(String digits) {
    double value =
        Double.parseDouble(digits.matches("99\\d+") ? "99." + digits.substring(2) : digits);
    if (value <= 0 || value > 100) {
      throw new IllegalArgumentException("has no such percentile. Use one like p50, p99 or p99.9.");
    }
    return value;
  }

  private static String metric(String name) {
    if (METRICS.contains(name) || (name.startsWith(Slo.STAGE_PREFIX) && Slo.isTarget(name))) {
      return name;
    }
    throw new IllegalArgumentException(
        "names no metric. " + SloSection.metricAdvice(name, METRICS));
  }

  private static Duration duration(String part, String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("has a " + part + " that " + e.getMessage(), e);
    }
  }
}
