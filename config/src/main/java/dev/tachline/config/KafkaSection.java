package dev.tachline.config;

import dev.tachline.config.ClientCheck.Client;
import java.util.regex.Pattern;

/** The {@code kafka} map. */
final class KafkaSection {
  /** Kafka allows 249 characters in a topic name, and Streams adds long suffixes. */
  private static final Pattern PREFIX = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  private static final int MAX_PARTITIONS = 1024;

  private KafkaSection() {}

  static KafkaSettings read(Setting setting, ClientCheck check) {
    Section section =
        Section.of(setting, "topic_prefix", "partitions", "replication", "client", "streams");
    return new KafkaSettings(
        section
            .get("topic_prefix")
            .as(KafkaSection::prefix)
            .orElse(KafkaSettings.DEFAULT.topicPrefix()),
        section
            .get("partitions")
            .as(text -> (int) Values.whole(text, 1, MAX_PARTITIONS))
            .orElse(KafkaSettings.DEFAULT.partitions()),
        section
            .get("replication")
            .as(text -> (short) Values.whole(text, 1, Short.MAX_VALUE))
            .orElse(null),
        ClientSettings.read(section.get("client"), Client.KAFKA, check),
        ClientSettings.read(section.get("streams"), Client.STREAMS, check));
  }

  private static String prefix(String text) {
    if (!PREFIX.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "cannot start a topic name. Use up to 100 letters, digits, dots, dashes and underscores, with a letter or digit first.");
    }
    return text;
  }
}
