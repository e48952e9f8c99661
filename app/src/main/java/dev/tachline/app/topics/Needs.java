package dev.tachline.app.topics;

import dev.tachline.topics.Grant;
import dev.tachline.topics.Role;
import dev.tachline.topics.TopicLayout;
import dev.tachline.topics.TopicProblem;
import dev.tachline.topics.TopicSpec;
import dev.tachline.topics.TopicSurvey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What some roles need of a cluster.
 *
 * @param principals of the roles concerned, in their usual order
 * @param survey null if no cluster was asked
 */
record Needs(TopicLayout layout, Map<Role, String> principals, @Nullable TopicSurvey survey) {

  /** One role's permission on one resource. */
  record Permission(Role role, String principal, Grant grant) {
    /**
     * As {@code kafka-acls.sh} spells it: {@code topic}, {@code group} or {@code transactional-id}.
     */
    String resourceType() {
      return grant.resource().resourceType().name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String patternType() {
      return grant.resource().patternType().name().toLowerCase(Locale.ROOT);
    }

    /** Such as {@code DescribeConfigs}. */
    List<String> operations() {
      return grant.operations().stream().map(Grant::nameOf).toList();
    }
  }

  List<TopicSpec> topics() {
    return survey == null ? layout.of(principals.keySet()) : survey.wanted();
  }

  List<Permission> permissions() {
    List<Permission> all = new ArrayList<>();
    principals.forEach(
        (role, principal) ->
            Grant.of(role, layout)
                .forEach(grant -> all.add(new Permission(role, principal, grant))));
    return all;
  }

  /** Null if no cluster was asked. */
  @Nullable Boolean exists(TopicSpec topic) {
    return survey == null ? null : survey.found().containsKey(topic.name());
  }

  List<TopicProblem> problems() {
    return survey == null ? List.of() : survey.problems();
  }
}
