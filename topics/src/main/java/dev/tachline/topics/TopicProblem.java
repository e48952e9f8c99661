package dev.tachline.topics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Something about one or more topics that breaks a guarantee.
 *
 * @param fatal it does harm with nothing else going wrong, so a start is refused
 * @param found such as {@code cleanup.policy=compact}
 * @param advice whole sentences: what to do, and why
 */
public record TopicProblem(List<String> topics, boolean fatal, String found, String advice) {

  public String sentence() {
    return String.join(", ", topics)
        + (topics.size() == 1 ? " has " : " have ")
        + found
        + ". "
        + advice;
  }

  /** One broker default often gives every topic the same problem. The fatal ones come first. */
  static List<TopicProblem> merged(List<TopicProblem> problems) {
    Map<TopicProblem, List<String>> alike = new LinkedHashMap<>();
    for (TopicProblem each : problems) {
      alike
          .computeIfAbsent(each.about(List.of()), absent -> new ArrayList<>())
          .addAll(each.topics());
    }
    return alike.entrySet().stream()
        .map(entry -> entry.getKey().about(entry.getValue()))
        .sorted(Comparator.comparing(problem -> !problem.fatal()))
        .toList();
  }

  private TopicProblem about(List<String> names) {
    return new TopicProblem(List.copyOf(names), fatal, found, advice);
  }
}
