package dev.tachline.app.topics;

import dev.tachline.app.analyze.Table;
import dev.tachline.app.logging.Printable;
import dev.tachline.topics.Role;
import dev.tachline.topics.TopicFacts;
import dev.tachline.topics.TopicSpec;
import dev.tachline.topics.TopicSurvey;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** Two tables for a person to read. */
final class NeedsText {
  private NeedsText() {}

  static void print(Needs needs, PrintWriter out) {
    List<String> heading =
        new ArrayList<>(List.of("Topic", "Partitions", "Replication", "Retention"));
    if (needs.survey() != null) {
      heading.add("Exists");
    }
    Table topics = new Table(1, heading);
    Map<Map<String, String>, List<String>> bySettings = new LinkedHashMap<>();
    for (TopicSpec topic : needs.topics()) {
      List<String> row =
          List.of(
              topic.name(),
              String.valueOf(topic.partitions()),
              Objects.toString(topic.replication(), "broker's"),
              retention(topic.settings()),
              existence(needs.survey(), topic));
      topics.add(row.subList(0, heading.size()));
      bySettings.computeIfAbsent(topic.settings(), absent -> new ArrayList<>()).add(topic.name());
    }
    topics.print(out, "");
    bySettings.forEach(
        (settings, names) -> {
          out.println();
          names.forEach(out::println);
          settings.forEach(
              (name, value) -> out.println(Printable.line("    " + name + "=" + value)));
        });
    needs.principals().forEach((role, principal) -> printAcls(needs, role, principal, out));
  }

  /** Results keep their partitions when the events topic grows. */
  private static String existence(@Nullable TopicSurvey survey, TopicSpec topic) {
    TopicFacts facts = survey == null ? null : survey.found().get(topic.name());
    if (facts == null) {
      return "no";
    }
    return facts.partitions() == topic.partitions()
        ? "yes"
        : "yes, with " + facts.partitions() + " partitions";
  }

  private static void printAcls(Needs needs, Role role, String principal, PrintWriter out) {
    out.println();
    out.println("ACLs of the " + role.key() + " role, for " + principal);
    Table acls = new Table(3, List.of("Resource", "Name", "Operations"));
    for (Needs.Permission each : needs.permissions()) {
      if (each.role() == role) {
        String name = each.grant().resource().name();
        acls.add(
            List.of(
                each.resourceType(),
                each.patternType().equals("prefixed") ? name + " (prefix)" : name,
                String.join(", ", each.operations())));
      }
    }
    StringWriter padded = new StringWriter();
    acls.print(new PrintWriter(padded), "  ");
    padded.toString().lines().map(String::stripTrailing).forEach(out::println);
  }

  private static String retention(Map<String, String> settings) {
    String millis = settings.get(TopicConfig.RETENTION_MS_CONFIG);
    if (millis == null || "compact".equals(settings.get(TopicConfig.CLEANUP_POLICY_CONFIG))) {
      return "compacted";
    }
    return millis.equals("-1")
        ? "until read"
        : Duration.ofMillis(Long.parseLong(millis)).toDays() + " days";
  }
}
