package dev.tachline.topics;

import static dev.tachline.topics.TopicSetup.await;

import dev.tachline.schemas.Topics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;

/**
 * Adds partitions to the events topic and to those that must have as many. It moves no state: the
 * streams role does that when it sees them. A method that fails throws {@link TopicSetupException}.
 */
public final class TopicGrowth {
  private TopicGrowth() {}

  /** Whether the events topic, or one that goes with it, exists with fewer partitions. */
  public static boolean fallsShort(Admin admin, Topics topics, int partitions) {
    return counts(admin, topics).values().stream().anyMatch(count -> count < partitions);
  }

  /** Returns the topics that grew. It is safe to run again, and from several processes at once. */
  public static List<String> growTo(Admin admin, Topics topics, int partitions) {
    Map<String, Integer> counts = counts(admin, topics);
    if (!counts.containsKey(topics.events())) {
      throw new TopicSetupException(
          "There is no topic %s to grow. Check kafka.topic_prefix, or create the topics with kafka.partitions."
              .formatted(topics.events()),
          null);
    }
    counts.forEach(
        (topic, count) -> {
          if (count > partitions) {
            throw new TopicSetupException(
                "%s has %d partitions already, and Kafka cannot take any away."
                    .formatted(topic, count),
                null);
          }
        });
    if (TopicSetup.exists(admin, topics.flinkReceipts())) {
      throw new TopicSetupException(
          "The Flink job processes %s, and cannot take more partitions. Switch to the streams role first, as docs/partitions.md shows."
              .formatted(topics.events()),
          null);
    }
    HistoryTopics.requireNone(admin, topics);
    counts.values().removeIf(count -> count == partitions);
    counts.keySet().forEach(topic -> grow(admin, topic, partitions));
    return List.copyOf(counts.keySet());
  }

  /** For a broker that is Tachline's own: grows unless the topics are that large, or Flink's. */
  public static void growToAtLeast(Admin admin, Topics topics, int partitions) {
    Integer count = counts(admin, topics).get(topics.events());
    if (count != null && count < partitions && !TopicSetup.exists(admin, topics.flinkReceipts())) {
      growTo(admin, topics, partitions);
    }
  }

  /** Of those that exist. The events topic is first, as the streams role completes what follows. */
  private static Map<String, Integer> counts(Admin admin, Topics topics) {
    Set<String> visible = await(admin.listTopics().names(), "list the topics");
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (TopicSpec topic : new TopicLayout(topics, 1, null, Map.of()).all()) {
      if (visible.contains(topic.name()) && (topic.kind() == TopicKind.EVENTS || topic.grows())) {
        counts.put(topic.name(), TopicSurvey.describe(admin, topic.name()).partitions().size());
      }
    }
    return counts;
  }

  private static void grow(Admin admin, String topic, int partitions) {
    try {
      await(
          admin
              .createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
              .all()
              .thenApply(nothing -> topic),
          "add partitions to " + topic);
    } catch (TopicSetupException e) {
      if (e.getCause() instanceof AuthorizationException) {
        throw new TopicSetupException(
            "This principal may not add partitions to %s. As one with Alter on the topics, run: tachline topics --config FILE --kafka HOST:PORT --grow-to %d"
                .formatted(topic, partitions),
            e.getCause());
      }
      // Another process was quicker.
      if (!(e.getCause() instanceof InvalidPartitionsException)) {
        throw e;
      }
    }
    TopicSetup.awaitLeaders(admin, topic, partitions);
  }
}
