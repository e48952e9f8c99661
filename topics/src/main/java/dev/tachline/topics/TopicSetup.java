package dev.tachline.topics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.schemas.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates a pipeline's topics, and checks those that someone else created. */
public final class TopicSetup {
  /** Room on the internal topics for a large event. Hosted Kafka allows little more. */
  public static final int MAX_INTERNAL_RECORD_BYTES = 8 * 1024 * 1024;

  public static final String SMALL_SEGMENT_BYTES = String.valueOf(32 * 1024 * 1024);

  private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);
  private static final String APPEND_TIME = "LogAppendTime";
  private static final Duration RETENTION = Duration.ofDays(7);
  private static final Duration METADATA_WAIT = Duration.ofSeconds(30);
  private static final Map<String, String> COMPACTED =
      Map.of(
          TopicConfig.CLEANUP_POLICY_CONFIG,
          TopicConfig.CLEANUP_POLICY_COMPACT,
          TopicConfig.SEGMENT_BYTES_CONFIG,
          SMALL_SEGMENT_BYTES);

  private TopicSetup() {}

  /**
   * Creates the topics that are missing. An events topic that exists keeps its partitions.
   *
   * @param replication null for the broker's default
   * @throws TopicSetupException with a message for the user
   */
  public static void ensure(
      Admin admin, Topics topics, int partitions, @Nullable Short replication) {
    Set<String> existing = await(admin.listTopics().names(), "list the topics");
    int width =
        existing.contains(topics.events()) ? partitionsOf(admin, topics.events()) : partitions;
    Map<String, String> kept =
        Map.of(TopicConfig.RETENTION_MS_CONFIG, String.valueOf(RETENTION.toMillis()));
    // A week of history, and after that each alert's last record, so one that fires is never lost.
    Map<String, String> lastKept =
        Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG,
            TopicConfig.CLEANUP_POLICY_COMPACT,
            TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
            String.valueOf(RETENTION.toMillis()));
    // These never expire: the pipeline trims them behind itself.
    Map<String, String> internal =
        Map.of(
            TopicConfig.RETENTION_MS_CONFIG,
            "-1",
            TopicConfig.SEGMENT_BYTES_CONFIG,
            SMALL_SEGMENT_BYTES,
            TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
            String.valueOf(MAX_INTERNAL_RECORD_BYTES));
    List<NewTopic> missing =
        Stream.of(
                topic(topics.events(), width, replication, kept),
                topic(topics.rerouted(), width, replication, internal),
                topic(topics.partials(), width, replication, internal),
                topic(topics.requests(), width, replication, kept),
                topic(topics.lateStages(), width, replication, kept),
                topic(topics.windows(), width, replication, kept),
                topic(topics.usage(), width, replication, kept),
                topic(topics.reports(), 1, replication, internal),
                topic(topics.alerts(), 1, replication, lastKept),
                topic(topics.deadLetters(), 1, replication, kept),
                topic(topics.progress(), 1, replication, COMPACTED))
            .filter(topic -> !existing.contains(topic.name()))
            .toList();
    admin.createTopics(missing).values().forEach(TopicSetup::awaitCreation);
    missing.forEach(topic -> awaitLeaders(admin, topic));
    check(admin, topics);
    ConfigEntry cleanup = settingsOf(admin, topics.alerts()).get(TopicConfig.CLEANUP_POLICY_CONFIG);
    if (cleanup != null && !TopicConfig.CLEANUP_POLICY_COMPACT.equals(cleanup.value())) {
      LOG.warn(
          "{} has cleanup.policy={}. Set it to compact, or a restart will forget alerts that have fired for longer than its retention.",
          topics.alerts(),
          cleanup.value());
    }
  }

  /** Checks what the guarantees rest on, and returns the number of events partitions. */
  public static int check(Admin admin, Topics topics) {
    int width = partitionsOf(admin, topics.events());
    for (String topic : List.of(topics.rerouted(), topics.partials())) {
      int internal = partitionsOf(admin, topic);
      if (internal != width) {
        throw new TopicSetupException(
            topics.events()
                + " has "
                + width
                + " partitions, but the pipeline was set up for "
                + internal
                + " in "
                + topic
                + ". Open requests would be split, so start a new topic prefix with the partitions that you need.",
            null);
      }
    }
    for (String topic :
        List.of(topics.events(), topics.rerouted(), topics.partials(), topics.reports())) {
      checkSettings(admin, topic, !topic.equals(topics.events()));
    }
    return width;
  }

  /** Two engines on one prefix would each bill every request. */
  public static void requireNoFlinkJob(Admin admin, Topics topics) {
    if (exists(admin, topics.flinkReceipts())) {
      throw new TopicSetupException(
          "The Flink job processes %s, and the streams role would bill every request again. Leave that role out, as in --roles ingest,sinks,api. To switch engines, pause the senders for a minute, stop the job and delete the topic %s."
              .formatted(topics.events(), topics.flinkReceipts()),
          null);
    }
  }

  /** Creates the topic that marks the prefix as the Flink job's, if it is missing. */
  public static void claimForFlink(Admin admin, Topics topics, @Nullable Short replication) {
    NewTopic receipts = topic(topics.flinkReceipts(), 1, replication, COMPACTED);
    if (!exists(admin, receipts.name())) {
      admin.createTopics(List.of(receipts)).values().forEach(TopicSetup::awaitCreation);
      awaitLeaders(admin, receipts);
    }
  }

  public static boolean exists(Admin admin, String topic) {
    return await(admin.listTopics().names(), "list the topics").contains(topic);
  }

  /** Checks an events topic alone, changing nothing, and returns its number of partitions. */
  public static int checkEvents(Admin admin, Topics topics) {
    checkSettings(admin, topics.events(), false);
    return partitionsOf(admin, topics.events());
  }

  private static Config settingsOf(Admin admin, String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return awaitKnown(
        () -> requireNonNull(admin.describeConfigs(List.of(resource)).values().get(resource)),
        topic);
  }

  private static void checkSettings(Admin admin, String topic, boolean internal) {
    Config config = settingsOf(admin, topic);
    require(
        topic,
        config.get(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG),
        APPEND_TIME::equals,
        "LogAppendTime: the log is the pipeline's clock");
    require(
        topic,
        config.get(TopicConfig.CLEANUP_POLICY_CONFIG),
        policy -> !policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT),
        "delete: compaction keeps only the last record of each key");
    if (internal) {
      require(
          topic,
          config.get(TopicConfig.RETENTION_MS_CONFIG),
          "-1"::equals,
          "-1: the pipeline trims this topic once it has read it");
      require(
          topic,
          config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
          bytes -> Long.parseLong(bytes) >= MAX_INTERNAL_RECORD_BYTES,
          MAX_INTERNAL_RECORD_BYTES + ", so that a large event fits");
    }
  }

  private static void require(
      String topic, @Nullable ConfigEntry setting, Predicate<String> isSafe, String advice) {
    if (setting != null && !isSafe.test(setting.value())) {
      throw new TopicSetupException(
          topic + " has " + setting.name() + "=" + setting.value() + ". Set it to " + advice + ".",
          null);
    }
  }

  private static NewTopic topic(
      String name, int partitions, @Nullable Short replication, Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    // Retention then counts from arrival, so that a backfill is not deleted unread.
    all.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, APPEND_TIME);
    return new NewTopic(name, Optional.of(partitions), Optional.ofNullable(replication))
        .configs(all);
  }

  private static int partitionsOf(Admin admin, String topic) {
    return awaitKnown(
            () -> requireNonNull(admin.describeTopics(List.of(topic)).topicNameValues().get(topic)),
            topic)
        .partitions()
        .size();
  }

  private static void awaitCreation(String topic, KafkaFuture<Void> creation) {
    try {
      await(creation.thenApply(nothing -> topic), "create " + topic);
    } catch (TopicSetupException e) {
      // Another process may be starting at the same time.
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
    }
  }

  /**
   * A new partition refuses writes for a moment. If it refuses a producer's first batch and takes
   * the second, it refuses the first for good, as out of order.
   */
  private static void awaitLeaders(Admin admin, NewTopic topic) {
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    for (int partition = partitionsOf(admin, topic.name()) - 1; partition >= 0; partition--) {
      ends.put(new TopicPartition(topic.name(), partition), OffsetSpec.latest());
    }
    awaitKnown(() -> admin.listOffsets(ends).all(), topic.name());
  }

  /** Brokers learn of a new topic a moment after its creation returns. */
  private static <T> T awaitKnown(Supplier<KafkaFuture<T>> call, String topic) {
    long started = System.nanoTime();
    while (true) {
      try {
        return await(call.get(), "describe " + topic);
      } catch (TopicSetupException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException)
            || System.nanoTime() - started > METADATA_WAIT.toNanos()) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
  }

  /** The result, or a {@link TopicSetupException} that says "Cannot" and the action. */
  public static <T> T await(KafkaFuture<T> result, String action) {
    try {
      return result.get();
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new TopicSetupException("Cannot " + action + ": " + cause.getMessage(), cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TopicSetupException("Interrupted while trying to " + action + ".", e);
    }
  }
}
