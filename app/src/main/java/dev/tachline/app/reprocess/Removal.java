package dev.tachline.app.reprocess;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.HistoryTopics;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import dev.tachline.topics.TopicSpec;
import dev.tachline.topics.range.Offsets;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes away what reprocessing made. Topics go by their exact names, never by a pattern. */
final class Removal {
  private static final Logger LOG = LoggerFactory.getLogger(Removal.class);

  private Removal() {}

  /** Deletes the topics of the job's output prefix, but never events. Says what it did. */
  static String ofAll(Admin admin, Job job) {
    Topics topics = job.output();
    // No live engine starts on a prefix with a bookmark, so its events only wait for a hand-over.
    boolean bookmarked = TopicSetup.exists(admin, topics.bookmark());
    boolean hasEvents =
        TopicSetup.exists(admin, topics.events())
            && Offsets.of(admin, topics.events()).wasWritten();
    // A live Flink job has receipts too, but it writes heartbeats among the events.
    if (!bookmarked && (hasEvents || !TopicSetup.exists(admin, topics.flinkReceipts()))) {
      throw new CommandFailure(
          CommandFailure.FAILED,
          "The prefix %s holds no results of reprocessing, is live, or has been handed over. Nothing was deleted."
              .formatted(topics.prefix()));
    }
    ofMembers(admin, topics);
    List<String> names =
        job.layout(1).all().stream()
            .map(TopicSpec::name)
            .filter(name -> !hasEvents || !name.equals(topics.events()))
            .toList();
    int deleted =
        delete(admin, names) + delete(admin, List.of(topics.flinkReceipts())) + ofExtra(admin, job);
    return "Topics deleted: %d.%s"
        .formatted(deleted, hasEvents ? " " + topics.events() + " holds events, and is kept." : "");
  }

  /** Deletes what a live pipeline does not have. The bookmark guards the rest, and goes last. */
  static int ofExtra(Admin admin, Job job) {
    return HistoryTopics.extra(job.layout(1)).stream()
        .mapToInt(topic -> delete(admin, List.of(topic.name())))
        .sum();
  }

  /** A closed topology keeps its place in the group, and the next one would wait for that. */
  static void ofMembers(Admin admin, Topics topics) {
    try {
      var all = new RemoveMembersFromConsumerGroupOptions();
      TopicSetup.await(
          admin.removeMembersFromConsumerGroup(topics.group(), all).all().thenApply(none -> all),
          "empty the group " + topics.group());
    } catch (TopicSetupException | KafkaException | IllegalArgumentException e) {
      LOG.info("Left to time out: {}", e.getMessage());
    }
  }

  private static int delete(Admin admin, List<String> topics) {
    Set<String> visible = TopicSetup.await(admin.listTopics().names(), "list the topics");
    List<String> found = topics.stream().filter(visible::contains).toList();
    return TopicSetup.await(
        admin.deleteTopics(found).all().thenApply(nothing -> found.size()),
        "delete " + String.join(", ", found));
  }
}
