package dev.tachline.topics;

import dev.tachline.schemas.Topics;

/** The topics that an engine writes to. Kafka Streams stores these names. */
public enum Destination {
  REROUTED,
  PARTIALS,
  REPORTS,
  ALERTS,
  REQUESTS,
  LATE_STAGES,
  WINDOWS,
  USAGE,
  DEAD_LETTERS,
  PROGRESS;

  public String topicIn(Topics topics) {
    return switch (this) {
      case REROUTED -> topics.rerouted();
      case PARTIALS -> topics.partials();
      case REPORTS -> topics.reports();
      case ALERTS -> topics.alerts();
      case REQUESTS -> topics.requests();
      case LATE_STAGES -> topics.lateStages();
      case WINDOWS -> topics.windows();
      case USAGE -> topics.usage();
      case DEAD_LETTERS -> topics.deadLetters();
      case PROGRESS -> topics.progress();
    };
  }
}
