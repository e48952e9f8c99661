package dev.tachline.app.check;

import dev.tachline.topics.Grant;
import dev.tachline.topics.Role;
import dev.tachline.topics.TopicLayout;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Asks the brokers what this principal may do, which needs no right to read ACLs. */
record AclCheck(Admin admin, Consumer<Finding> report) {
  private static final Set<AclOperation> EVERYTHING =
      Set.of(AclOperation.READ, AclOperation.WRITE, AclOperation.DELETE, AclOperation.ALTER);

  void run(TopicLayout layout, Set<Role> roles, Set<String> existing) {
    Map<String, TopicDescription> topics =
        TopicSetup.await(
            admin
                .describeTopics(
                    existing, new DescribeTopicsOptions().includeAuthorizedOperations(true))
                .allTopicNames(),
            "describe the topics");
    // Asking about a group makes a new cluster create Kafka's own topics, so it is done only here.
    if (!isRestricted(topics.values())) {
      return;
    }
    for (Role role : roles) {
      List<String> lacking = new ArrayList<>();
      for (Grant grant : Grant.of(role, layout)) {
        List<String> operations =
            lacking(grant, topics.get(grant.resource().name())).stream()
                .map(Grant::nameOf)
                .toList();
        if (!operations.isEmpty()) {
          lacking.add(String.join(" and ", operations) + " on " + describe(grant.resource()));
        }
      }
      report.accept(
          lacking.isEmpty()
              ? Finding.ok("No ACL of the " + role.key() + " role was found missing.")
              : Finding.failed(
                  "The %s role lacks %s. Grant the ACLs that tachline topics lists."
                      .formatted(role.key(), String.join("; ", lacking))));
    }
  }

  /**
   * One who may do anything with the topics can still lack the group, so the cluster counts too.
   */
  private boolean isRestricted(Collection<TopicDescription> topics) {
    return topics.stream()
            .map(TopicDescription::authorizedOperations)
            .anyMatch(allowed -> allowed != null && !allowed.containsAll(EVERYTHING))
        || isRestrictedOnCluster();
  }

  /** Asked last, since a refusal goes into the brokers' audit log. */
  private boolean isRestrictedOnCluster() {
    Set<AclOperation> allowed =
        TopicSetup.await(
            admin
                .describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true))
                .authorizedOperations(),
            "describe the cluster");
    return allowed != null && !allowed.contains(AclOperation.ALTER);
  }

  private List<AclOperation> lacking(Grant grant, @Nullable TopicDescription topic) {
    ResourcePattern resource = grant.resource();
    if (topic != null && resource.resourceType() == ResourceType.TOPIC) {
      Set<AclOperation> allowed = topic.authorizedOperations();
      return grant.operations().stream()
          .filter(each -> allowed != null && !allowed.contains(each))
          .toList();
    }
    // Of anything else, Kafka tells only whether it may be described, which each grant implies.
    List<String> name =
        List.of(resource.name() + (resource.patternType() == PatternType.PREFIXED ? "check" : ""));
    KafkaFuture<?> answer =
        switch (resource.resourceType()) {
          case GROUP -> admin.describeConsumerGroups(name).all();
          case TRANSACTIONAL_ID -> admin.describeTransactions(name).all();
          default -> admin.describeTopics(name).allTopicNames();
        };
    try {
      TopicSetup.await(answer, "describe " + name);
      return List.of();
    } catch (TopicSetupException e) {
      if (e.getCause() instanceof TimeoutException) {
        // No answer is not a permission.
        throw e;
      }
      return e.getCause() instanceof AuthorizationException ? grant.operations() : List.of();
    }
  }

  private static String describe(ResourcePattern resource) {
    String type = resource.resourceType().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return "the "
        + type
        + (resource.patternType() == PatternType.PREFIXED ? " prefix " : " ")
        + resource.name();
  }
}
