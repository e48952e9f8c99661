package dev.tachline.topics;

import dev.tachline.schemas.Topics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/**
 * Every topic of one pipeline.
 *
 * @param replication null for the broker's default
 * @param streams Kafka Streams' settings, of which {@code replication.factor} and {@code topic.*}
 *     apply to its changelogs
 */
public record TopicLayout(
    Topics topics, int partitions, @Nullable Short replication, Map<String, String> streams) {
  private static final String CHANGELOG_SETTING = "topic.";

  public TopicLayout withPartitions(int count) {
    return new TopicLayout(topics, count, replication, streams);
  }

  /** In the order in which data flows. */
  public List<TopicSpec> all() {
    return Stream.concat(forEitherEngine().stream(), changelogs().stream()).toList();
  }

  /** Those that any of these roles reads or writes. */
  public List<TopicSpec> of(Set<Role> roles) {
    Set<String> used =
        roles.stream()
            .flatMap(role -> Grant.of(role, this).stream())
            .filter(grant -> grant.resource().resourceType() == ResourceType.TOPIC)
            .map(grant -> grant.resource().name())
            .collect(Collectors.toSet());
    return all().stream().filter(topic -> used.contains(topic.name())).toList();
  }

  /** The name that Kafka Streams gives the changelog of one of the topology's stores. */
  public static String changelogOf(Topics topics, String store) {
    return topics.group() + "-" + store + "-changelog";
  }

  List<TopicSpec> forEitherEngine() {
    return List.of(
        topic(topics.events(), TopicKind.EVENTS, partitions, null),
        topic(topics.requests(), TopicKind.OUTPUT, partitions, null),
        topic(topics.lateStages(), TopicKind.OUTPUT, partitions, null),
        topic(topics.windows(), TopicKind.OUTPUT, partitions, null),
        topic(topics.usage(), TopicKind.OUTPUT, partitions, null),
        topic(topics.alerts(), TopicKind.ALERTS, 1, null),
        topic(topics.deadLetters(), TopicKind.OUTPUT, 1, null),
        topic(topics.progress(), TopicKind.LATEST, 1, null),
        topic(topics.rerouted(), TopicKind.INTERNAL, partitions, topics.events()),
        topic(topics.partials(), TopicKind.INTERNAL, partitions, topics.events()),
        topic(topics.reports(), TopicKind.INTERNAL, 1, null));
  }

  TopicSpec flinkReceipts() {
    return topic(topics.flinkReceipts(), TopicKind.LATEST, 1, null);
  }

  private List<TopicSpec> changelogs() {
    return List.of(
        changelog("join-journal", partitions, topics.events()),
        changelog("requests", partitions, topics.events()),
        changelog("merge-journal", partitions, topics.events()),
        changelog("judge-journal", 1, topics.reports()));
  }

  private TopicSpec topic(String name, TopicKind kind, int count, @Nullable String follows) {
    return new TopicSpec(name, kind, count, replication, settings(kind, replication), follows);
  }

  private TopicSpec changelog(String store, int count, String follows) {
    String own = streams.getOrDefault("replication.factor", "").strip();
    Short copies = own.matches("[1-9]\\d{0,3}") ? Short.valueOf(own) : replication;
    Map<String, String> settings = settings(TopicKind.STATE, copies);
    streams.forEach(
        (name, value) -> {
          if (name.startsWith(CHANGELOG_SETTING)) {
            settings.put(name.substring(CHANGELOG_SETTING.length()), value);
          }
        });
    return new TopicSpec(
        changelogOf(topics, store), TopicKind.STATE, count, copies, settings, follows);
  }

  private static Map<String, String> settings(TopicKind kind, @Nullable Short copies) {
    Map<String, String> settings = kind.settings();
    // With two copies it would stop all writes whenever one broker is down.
    if (copies != null && copies > 2) {
      settings.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, "2");
    }
    return settings;
  }

  /** Kafka Streams' settings can hold passwords. */
  @Override
  public String toString() {
    return "TopicLayout[" + topics + ", partitions=" + partitions + "]";
  }
}
