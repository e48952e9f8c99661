package dev.tachline.flink.plan;

import static java.util.Objects.requireNonNull;

import dev.tachline.schemas.Topics;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Questions to the brokers. */
public final class Brokers {
  private static final Logger LOG = LoggerFactory.getLogger(Brokers.class);
  private static final Duration KAFKA_DEFAULT_LIMIT = Duration.ofMinutes(15);

  /** Readers wait this long behind the transaction of a job that died and does not come back. */
  private static final Duration LONGEST_TIMEOUT = Duration.ofHours(1);

  private Brokers() {}

  /**
   * The user's, or else as long as the brokers allow: a job that dies between a checkpoint and its
   * commit has this long to come back.
   */
  public static Duration transactionTimeout(Admin admin, Map<String, String> kafka) {
    String broker =
        TopicSetup.await(
                admin.describeCluster().nodes(), "reach Kafka at " + kafka.get("bootstrap.servers"))
            .iterator()
            .next()
            .idString();
    String given = kafka.get(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG);
    return given != null
        ? Duration.ofMillis(Long.parseLong(given.strip()))
        : Collections.min(List.of(LONGEST_TIMEOUT, transactionLimit(admin, broker)));
  }

  private static Duration transactionLimit(Admin admin, String broker) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.BROKER, broker);
    try {
      ConfigEntry limit =
          TopicSetup.await(
                  requireNonNull(admin.describeConfigs(List.of(resource)).values().get(resource)),
                  "read the brokers' settings")
              .get("transaction.max.timeout.ms");
      return limit == null || limit.value() == null
          ? KAFKA_DEFAULT_LIMIT
          : Duration.ofMillis(Long.parseLong(limit.value()));
    } catch (TopicSetupException e) {
      LOG.info("Assuming that a transaction may last 15 minutes. {}", e.getMessage());
      return KAFKA_DEFAULT_LIMIT;
    }
  }

  /** Flink's source only stores offsets in the group, so any member is a streams role. */
  public static void requireNoStreamsRole(Admin admin, Topics topics) {
    String group = topics.group();
    try {
      var described =
          requireNonNull(admin.describeConsumerGroups(List.of(group)).describedGroups().get(group));
      if (!TopicSetup.await(described, "describe the group " + group).members().isEmpty()) {
        throw new RefusedException(
            "The streams role is processing %s, and two engines would bill every request twice. Run serve with --roles ingest,sinks,api. Kafka needs up to 20 s to notice that the role has stopped."
                .formatted(topics.events()));
      }
    } catch (TopicSetupException e) {
      if (!(e.getCause() instanceof GroupIdNotFoundException)) {
        throw e;
      }
    }
  }
}
