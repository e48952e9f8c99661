package dev.tachline.app.reprocess;

import dev.tachline.config.Configuration;
import dev.tachline.config.PolicyDigest;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.TopicLayout;
import dev.tachline.topics.range.Reprocessing;
import java.util.HashMap;
import java.util.Map;

/**
 * What is to be reprocessed, and how.
 *
 * @param handOver a live pipeline will go on from the end
 */
record Job(Configuration config, String brokers, Reprocessing asked, boolean handOver) {
  Topics source() {
    return new Topics(config.kafka().topicPrefix());
  }

  Topics output() {
    return new Topics(asked.outputPrefix());
  }

  /** The settings for every Kafka client. */
  Map<String, String> kafka() {
    Map<String, String> settings = new HashMap<>(config.kafka().client());
    settings.put("bootstrap.servers", brokers);
    return settings;
  }

  TopicLayout layout(int partitions) {
    return new TopicLayout(
        output(), partitions, config.kafka().replication(), config.kafka().streams());
  }

  /** All that decides the results, by its name for the user. A run goes on only with the same. */
  Map<String, String> terms(String sourceTopicId) {
    Policy policy = config.policy();
    Timeouts timeouts = policy.timeouts();
    return Map.of(
        "events topic", source().events() + " " + sourceTopicId,
        "--from", String.valueOf(asked.from()),
        "--to", String.valueOf(asked.to()),
        "--hand-over", String.valueOf(handOver),
        "SLOs or prices", PolicyDigest.of(policy),
        "labels", String.join(",", policy.labels()),
        "window", policy.window().toString(),
        "timeouts", timeouts.lost() + " " + timeouts.incomplete() + " " + timeouts.horizon());
  }
}
