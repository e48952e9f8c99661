package dev.tachline.streams;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.schemas.Topics;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a pipeline needs to run.
 *
 * @param kafka settings for every Kafka client, with {@code bootstrap.servers}
 * @param streams Kafka Streams settings that replace the defaults
 * @param stateDir where local state lives, with this instance's stable id
 */
public record PipelineSettings(
    PolicySource policy,
    AlertRules alerts,
    Topics topics,
    Map<String, String> kafka,
    Map<String, String> streams,
    Path stateDir) {
  public PipelineSettings {
    kafka = Map.copyOf(kafka);
    streams = Map.copyOf(streams);
  }

  /** With the default alert rules. */
  public PipelineSettings(
      PolicySource policy,
      Topics topics,
      Map<String, String> kafka,
      Map<String, String> streams,
      Path stateDir) {
    this(policy, AlertRules.DEFAULT, topics, kafka, streams, stateDir);
  }

  /** The consumer group, and the prefix of the changelog topics. */
  String applicationId() {
    return topics.group();
  }

  /** Client settings can hold passwords. */
  @Override
  public String toString() {
    return "PipelineSettings[" + topics + ", " + stateDir + "]";
  }
}
