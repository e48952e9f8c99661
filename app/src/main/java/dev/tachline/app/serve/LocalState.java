package dev.tachline.app.serve;

import dev.tachline.topics.TopicKind;
import dev.tachline.topics.TopicLayout;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.utils.Utils;

/**
 * Ties the topology's local state to the changelogs that it is a copy of. Kafka Streams knows them
 * only by name, and would run a lost cluster's state on a new one, whose changelogs then lack it.
 */
final class LocalState {
  private static final String SUFFIX = ".changelog-ids";

  private LocalState() {}

  /** Call it once the topics exist, and before the topology starts. */
  static void fit(Path stateDir, Admin admin, TopicLayout layout, Consumer<String> say) {
    List<String> changelogs =
        layout.all().stream()
            .filter(topic -> topic.kind() == TopicKind.STATE)
            .map(TopicSpec::name)
            .toList();
    Set<String> ids = new TreeSet<>();
    TopicSetup.await(admin.describeTopics(changelogs).allTopicNames(), "describe the changelogs")
        .forEach((name, topic) -> ids.add(name + " " + topic.topicId()));
    if (dropUnlessOf(ids, stateDir.resolve(layout.topics().group()))) {
      say.accept("The topology's local state was of topics that are gone, so it was removed.");
    }
  }

  /** True if there was state of other topics. A crash at any point leaves none of it in use. */
  static boolean dropUnlessOf(Set<String> ids, Path state) {
    Path note = state.resolveSibling(state.getFileName() + SUFFIX);
    try {
      boolean foreign = Files.exists(note) && !ids.containsAll(Files.readAllLines(note));
      if (foreign) {
        Utils.delete(state.toFile());
      }
      Files.createDirectories(note.getParent());
      Path draft = Files.write(note.resolveSibling(note.getFileName() + ".new"), ids);
      Files.move(draft, note, StandardCopyOption.ATOMIC_MOVE);
      return foreign;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot keep state in " + state + ": " + e, e);
    }
  }
}
