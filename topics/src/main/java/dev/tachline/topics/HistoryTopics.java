package dev.tachline.topics;

import static dev.tachline.topics.TopicLayout.changelogOf;

import dev.tachline.schemas.Topics;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;

/** The topics of a prefix that Kafka Streams reprocesses into. */
public final class HistoryTopics {
  /** The store of requests that began before the range. */
  public static final String CUT_STORE = "cuts";

  private HistoryTopics() {}

  /** Those that it has beyond a live pipeline's. The bookmark is last. */
  public static List<TopicSpec> extra(TopicLayout layout) {
    Topics topics = layout.topics();
    return List.of(
        like(layout, topics.rerouted(), topics.history()),
        like(layout, changelogOf(topics, "requests"), changelogOf(topics, CUT_STORE)),
        like(layout, topics.progress(), topics.bookmark()));
  }

  /**
   * A live topology would mix the present into the state of one that has not handed over.
   *
   * @throws TopicSetupException if the prefix has a bookmark
   */
  public static void requireNone(Admin admin, Topics topics) {
    if (TopicSetup.exists(admin, topics.bookmark())) {
      throw new TopicSetupException(
          "The prefix %s holds reprocessed history, which another engine would spoil. To look at it, run serve with --roles sinks,api. To go on live from it, tachline reprocess --hand-over must run to its end first."
              .formatted(topics.prefix()),
          null);
    }
  }

  private static TopicSpec like(TopicLayout layout, String model, String name) {
    TopicSpec spec =
        layout.all().stream().filter(each -> each.name().equals(model)).findAny().orElseThrow();
    return new TopicSpec(
        name, spec.kind(), spec.partitions(), spec.replication(), spec.settings(), null);
  }
}
