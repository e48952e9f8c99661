package dev.tachline.app.topics;

import dev.tachline.config.Configuration;
import dev.tachline.config.KafkaSettings;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.TopicLayout;

/** The topics that a configuration asks for. */
public final class Layouts {
  private Layouts() {}

  public static TopicLayout of(Configuration configuration) {
    KafkaSettings kafka = configuration.kafka();
    return new TopicLayout(
        new Topics(kafka.topicPrefix()), kafka.partitions(), kafka.replication(), kafka.streams());
  }
}
