package dev.tachline.topics;

import dev.tachline.schemas.Topics;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;

/**
 * One topic as Tachline creates it.
 *
 * @param replication null for the broker's default
 * @param follows the topic that must have as many partitions, if any
 */
public record TopicSpec(
    String name,
    TopicKind kind,
    int partitions,
    @Nullable Short replication,
    Map<String, String> settings,
    @Nullable String follows) {

  /** Whether it gains partitions with the events topic. */
  boolean grows() {
    return follows != null && follows.endsWith(new Topics("").events());
  }

  NewTopic toNewTopic() {
    return new NewTopic(name, Optional.of(partitions), Optional.ofNullable(replication))
        .configs(settings);
  }
}
