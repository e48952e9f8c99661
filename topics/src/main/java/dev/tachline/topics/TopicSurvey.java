package dev.tachline.topics;

import static dev.tachline.topics.TopicSetup.await;
import static dev.tachline.topics.TopicSetup.awaitKnown;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;

/**
 * Some of a pipeline's topics as a cluster has them. Taking it changes nothing.
 *
 * @param wanted with the partitions of the events topic, if that exists
 * @param found those that exist and that this principal may see
 * @param unreadable those whose settings it may not read
 */
public record TopicSurvey(
    List<TopicSpec> wanted, Map<String, TopicFacts> found, Set<String> unreadable, int brokers) {

  /**
   * Looks at the topics that {@code choice} picks.
   *
   * @throws TopicSetupException if Kafka does not answer
   */
  public static TopicSurvey take(
      Admin admin, TopicLayout layout, Function<TopicLayout, List<TopicSpec>> choice) {
    Set<String> visible = await(admin.listTopics().names(), "list the topics");
    String events = layout.topics().events();
    List<TopicSpec> wanted =
        choice.apply(
            visible.contains(events)
                ? layout.withPartitions(describe(admin, events).partitions().size())
                : layout);
    TopicSurvey survey =
        new TopicSurvey(
            wanted,
            new HashMap<>(),
            new HashSet<>(),
            await(admin.describeCluster().nodes(), "list the brokers").size());
    wanted.stream()
        .map(TopicSpec::name)
        .filter(visible::contains)
        .forEach(name -> survey.look(admin, name));
    return survey;
  }

  public List<TopicSpec> missing() {
    return wanted.stream().filter(spec -> !found.containsKey(spec.name())).toList();
  }

  /** Of the topics that exist. */
  public List<TopicProblem> problems() {
    List<TopicProblem> problems = new ArrayList<>();
    for (TopicSpec spec : wanted) {
      TopicFacts facts = found.get(spec.name());
      if (facts != null) {
        problems.addAll(TopicRules.of(spec, facts, found.get(spec.follows()), brokers));
      }
      if (unreadable.contains(spec.name())) {
        problems.add(
            new TopicProblem(
                List.of(spec.name()),
                true,
                "settings that this principal may not read",
                "Grant it DescribeConfigs. tachline topics lists the ACLs of each role."));
      }
    }
    return TopicProblem.merged(problems);
  }

  /** Adds a topic that is known to exist. */
  void look(Admin admin, String topic) {
    List<TopicPartitionInfo> partitions = describe(admin, topic).partitions();
    int copies = partitions.stream().mapToInt(each -> each.replicas().size()).min().orElse(0);
    found.put(topic, new TopicFacts(partitions.size(), copies, settingsOf(admin, topic)));
  }

  private Map<String, String> settingsOf(Admin admin, String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    try {
      return awaitKnown(
              () -> requireNonNull(admin.describeConfigs(List.of(resource)).values().get(resource)),
              topic)
          .entries()
          .stream()
          .filter(entry -> entry.value() != null)
          .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
    } catch (TopicSetupException e) {
      if (!(e.getCause() instanceof AuthorizationException)) {
        throw e;
      }
      unreadable.add(topic);
      return Map.of();
    }
  }

  static TopicDescription describe(Admin admin, String topic) {
    return awaitKnown(
        () -> requireNonNull(admin.describeTopics(List.of(topic)).topicNameValues().get(topic)),
        topic);
  }
}
