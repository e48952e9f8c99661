package dev.tachline.config;

import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Topics and client settings. The text form names client settings but hides their values.
 *
 * @param replication null for the broker's default
 * @param client given to every Kafka client
 * @param streams given to Kafka Streams alone
 */
public record KafkaSettings(
    String topicPrefix,
    int partitions,
    @Nullable Short replication,
    Map<String, String> client,
    Map<String, String> streams) {

  public static final KafkaSettings DEFAULT =
      new KafkaSettings("tachline", 4, null, Map.of(), Map.of());

  public KafkaSettings {
    client = Map.copyOf(client);
    streams = Map.copyOf(streams);
  }

  @Override
  public String toString() {
    return "KafkaSettings[topicPrefix=%s, partitions=%s, replication=%s, client=%s, streams=%s]"
        .formatted(
            topicPrefix,
            partitions,
            replication,
            new TreeSet<>(client.keySet()),
            new TreeSet<>(streams.keySet()));
  }
}
