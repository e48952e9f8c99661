package dev.tachline.app.topics;

import dev.tachline.topics.TopicSpec;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A shell script of Kafka's own tools, for an administrator who does not run Tachline. */
final class NeedsScript {
  private NeedsScript() {}

  static void print(Needs needs, PrintWriter out) {
    out.println("#!/bin/sh");
    out.println(
        "# Its arguments go to each tool: --bootstrap-server HOST:PORT [--command-config FILE]");
    out.println("set -e");
    for (TopicSpec topic : needs.topics()) {
      List<String> words =
          new ArrayList<>(List.of("--create", "--if-not-exists", "--topic", topic.name()));
      words.addAll(List.of("--partitions", String.valueOf(topic.partitions())));
      if (topic.replication() != null) {
        words.addAll(List.of("--replication-factor", topic.replication().toString()));
      }
      topic
          .settings()
          .forEach((name, value) -> words.addAll(List.of("--config", name + "=" + value)));
      out.println(line("kafka-topics.sh", words));
    }
    for (Needs.Permission each : needs.permissions()) {
      List<String> words = new ArrayList<>(List.of("--add", "--allow-principal", each.principal()));
      each.operations().forEach(operation -> words.addAll(List.of("--operation", operation)));
      words.addAll(List.of("--" + each.resourceType(), each.grant().resource().name()));
      words.addAll(List.of("--resource-pattern-type", each.patternType()));
      out.println(line("kafka-acls.sh", words));
    }
  }

  private static String line(String tool, List<String> words) {
    return words.stream()
        .map(word -> word.matches("[\\w.:=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" ", tool + " \"$@\" ", ""));
  }
}
