package dev.tachline.topics;

import java.util.Map;

/**
 * One topic as a cluster has it.
 *
 * @param replication of the partition with the fewest copies
 * @param settings without any that the cluster does not show
 */
public record TopicFacts(int partitions, int replication, Map<String, String> settings) {
  String text(String setting, String fallback) {
    return settings.getOrDefault(setting, fallback);
  }

  long number(String setting, long fallback) {
    String text = settings.get(setting);
    return text == null ? fallback : Long.parseLong(text.strip());
  }
}
