package dev.tachline.topics;

import static org.apache.kafka.common.acl.AclOperation.ALTER;
import static org.apache.kafka.common.acl.AclOperation.DELETE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.PatternType.LITERAL;
import static org.apache.kafka.common.resource.PatternType.PREFIXED;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;

import dev.tachline.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** What a role must be allowed to do with one resource. Reading or writing implies describing. */
public record Grant(ResourcePattern resource, List<AclOperation> operations) {

  /** All that the role needs once the topics exist. */
  public static List<Grant> of(Role role, TopicLayout layout) {
    Topics topics = layout.topics();
    return switch (role) {
      case INGEST -> List.of(topic(topics.events(), WRITE));
      case STREAMS -> ofStreams(layout);
      case SINKS ->
          List.of(
              topic(topics.requests(), READ),
              topic(topics.lateStages(), READ),
              topic(topics.windows(), READ),
              topic(topics.alerts(), READ),
              topic(topics.deadLetters(), READ),
              topic(topics.progress(), READ),
              only(READ, GROUP, topics.webhookGroups(), PREFIXED));
      // It writes the dead letters that it replays.
      case API ->
          List.of(
              topic(topics.events(), WRITE),
              topic(topics.alerts(), READ),
              topic(topics.reports(), READ));
    };
  }

  /** As Kafka's tools spell it, such as {@code DescribeConfigs}. */
  public static String nameOf(AclOperation operation) {
    return Stream.of(operation.name().split("_", -1))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  public List<AclBinding> bindingsFor(String principal) {
    return operations.stream()
        .map(
            operation -> new AccessControlEntry(principal, "*", operation, AclPermissionType.ALLOW))
        .map(entry -> new AclBinding(resource, entry))
        .toList();
  }

  private static List<Grant> ofStreams(TopicLayout layout) {
    Topics topics = layout.topics();
    List<Grant> grants = new ArrayList<>();
    for (TopicSpec each : layout.all()) {
      List<AclOperation> operations =
          new ArrayList<>(
              switch (each.kind()) {
                case EVENTS, STATE -> List.of(READ, WRITE);
                case INTERNAL -> List.of(READ, WRITE, DELETE);
                case OUTPUT, ALERTS, LATEST -> List.of(WRITE);
              });
      // On a topic, this allows only adding partitions.
      if (each.grows()) {
        operations.add(ALTER);
      }
      grants.add(topic(each.name(), operations.toArray(AclOperation[]::new)));
    }
    // Without these, the role could not see that the Flink job or reprocessing has the prefix.
    grants.add(only(DESCRIBE, TOPIC, topics.bookmark(), LITERAL));
    grants.add(only(DESCRIBE, TOPIC, topics.flinkReceipts(), LITERAL));
    grants.add(only(READ, GROUP, topics.group(), LITERAL));
    grants.add(only(WRITE, TRANSACTIONAL_ID, topics.group() + "-", PREFIXED));
    return grants;
  }

  /** Each role checks the settings of its topics as it starts. */
  private static Grant topic(String name, AclOperation... operations) {
    return new Grant(
        new ResourcePattern(TOPIC, name, LITERAL),
        Stream.concat(Stream.of(operations), Stream.of(DESCRIBE_CONFIGS)).toList());
  }

  private static Grant only(
      AclOperation operation, ResourceType type, String name, PatternType pattern) {
    return new Grant(new ResourcePattern(type, name, pattern), List.of(operation));
  }
}
