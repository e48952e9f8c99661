package dev.tachline.app.reprocess;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.HistoryTopics;
import dev.tachline.topics.TopicLayout;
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

  /** Deletes the topics of the job's output prefix, and says how many there were. */
  static int ofAll(Admin admin, Job job) {
    Topics topics = job.output();
    if (!TopicSetup.exists(admin, topics.bookmark())
        && !TopicSetup.exists(admin, topics.flinkReceipts())) {
      throw new CommandFailure(
          CommandFailure.FAILED,
          "The prefix %s holds no results of reprocessing, or has been handed over. Nothing was deleted."
              .formatted(topics.prefix()));
    }
    // A live engine writes heartbeats there, and reprocessing nothing.
    if (TopicSetup.exists(admin, topics.events())
        && Offsets.of(admin, topics.events()).wasWritten()) {
      throw new CommandFailure(
          CommandFailure.FAILED,
          "%s has taken records, so the prefix is or was live, and nothing was deleted. --delete is only for the results of reprocessing."
              .formatted(topics.events()));
    }
    ofMembers(admin, topics);
    TopicLayout layout = job.layout(1);
    int deleted =
        delete(admin, layout.all().stream().map(TopicSpec::name).toList())
            + delete(admin, List.of(topics.flinkReceipts()));
    return deleted + ofExtra(admin, job);
  }

  /**
   * Deletes what a live pipeline does not have. The bookmark goes last, since it guards the rest.
   */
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
