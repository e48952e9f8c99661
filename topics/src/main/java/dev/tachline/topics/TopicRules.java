package dev.tachline.topics;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds one topic's settings against the guarantees. What does harm only in an outage is not fatal,
 * since a small installation may choose to bear that.
 */
final class TopicRules {
  private static final long SHORTEST_RETENTION_MILLIS = Duration.ofDays(1).toMillis();

  private static final long LONGEST_BUDGET_ALERT_MILLIS = Duration.ofDays(32).toMillis();

  /** Older brokers' default is a little under 1 MiB, and is enough. */
  private static final int LEAST_RECORD_BYTES = 1_000_000;

  private final TopicSpec spec;
  private final TopicKind kind;
  private final TopicFacts facts;
  private final List<TopicProblem> problems = new ArrayList<>();

  private TopicRules(TopicSpec spec, TopicFacts facts) {
    this.spec = spec;
    this.kind = spec.kind();
    this.facts = facts;
  }

  /** {@code followed} is the topic that the spec follows, if it has one and that exists. */
  static List<TopicProblem> of(
      TopicSpec spec, TopicFacts facts, @Nullable TopicFacts followed, int brokers) {
    TopicRules rules = new TopicRules(spec, facts);
    rules.partitions(followed);
    rules.timestamps();
    rules.cleanup();
    rules.recordSize();
    rules.copies(brokers);
    return rules.problems;
  }

  private void partitions(@Nullable TopicFacts followed) {
    if (followed == null || followed.partitions() == facts.partitions()) {
      return;
    }
    String leader = requireNonNull(spec.follows());
    boolean behind = facts.partitions() < followed.partitions();
    String advice;
    if (!spec.grows()) {
      advice = "Stop the streams role, and give both the same number with kafka-topics.sh --alter.";
    } else if (behind) {
      advice =
          "The streams role adds them by itself if it may. Else run tachline topics --grow-to %d."
              .formatted(followed.partitions());
    } else {
      advice = "Run tachline topics --grow-to %d.".formatted(facts.partitions());
    }
    problems.add(
        new TopicProblem(
            List.of(spec.name()),
            !(behind && spec.grows()),
            "%d partitions, but %s has %d"
                .formatted(facts.partitions(), leader, followed.partitions()),
            advice));
  }

  private void timestamps() {
    if (kind.isCompacted()
        || facts.text(MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime").equals("LogAppendTime")) {
      return;
    }
    boolean isClock = kind == TopicKind.EVENTS || kind == TopicKind.INTERNAL;
    add(
        isClock,
        MESSAGE_TIMESTAMP_TYPE_CONFIG,
        isClock
            ? "LogAppendTime: the log is the pipeline's clock"
            : "LogAppendTime, so that retention counts from arrival");
  }

  private void cleanup() {
    String policy = facts.text(CLEANUP_POLICY_CONFIG, kind.isCompacted() ? "compact" : "delete");
    if (!kind.isCompacted()) {
      if (policy.contains("compact") && kind == TopicKind.ALERTS) {
        add(
            false,
            CLEANUP_POLICY_CONFIG,
            "delete, or it keeps the names of erased tenants for ever");
      } else if (policy.contains("compact")) {
        add(
            true,
            CLEANUP_POLICY_CONFIG,
            "delete: compaction keeps only the last record of each key");
      }
      if (policy.contains("delete")) {
        retention();
      }
    } else if (!policy.equals("compact")) {
      boolean expires =
          policy.contains("delete")
              && (facts.number(RETENTION_MS_CONFIG, 0) >= 0
                  || facts.number(RETENTION_BYTES_CONFIG, -1) >= 0);
      String lost =
          kind == TopicKind.STATE
              ? "open requests, and which ones have been billed"
              : "the totals of a pipeline that rests";
      add(
          expires && kind == TopicKind.STATE,
          CLEANUP_POLICY_CONFIG,
          expires
              ? "compact, or retention will delete " + lost
              : "compact, or it may grow for ever");
    }
  }

  private void retention() {
    long millis = facts.number(RETENTION_MS_CONFIG, -1);
    boolean internal = kind == TopicKind.INTERNAL;
    String trimmed = "-1: the pipeline trims this topic once it has read it";
    if (kind == TopicKind.ALERTS && millis >= 0 && millis < LONGEST_BUDGET_ALERT_MILLIS) {
      add(
          false,
          RETENTION_MS_CONFIG,
          "32 days (2764800000) or more, or a restart forgets alerts that have fired for long");
    } else if (millis >= 0 && (internal || millis < SHORTEST_RETENTION_MILLIS)) {
      add(
          internal,
          RETENTION_MS_CONFIG,
          internal
              ? trimmed
              : "a day (86400000) or more: an outage longer than this deletes records unread");
    }
    if (facts.number(RETENTION_BYTES_CONFIG, -1) >= 0) {
      add(
          internal,
          RETENTION_BYTES_CONFIG,
          internal ? trimmed : "-1, or a backfill or a backlog larger than this is deleted unread");
    }
  }

  private void recordSize() {
    long bytes = facts.number(MAX_MESSAGE_BYTES_CONFIG, Long.MAX_VALUE);
    if (kind == TopicKind.INTERNAL && bytes < TopicSetup.MAX_INTERNAL_RECORD_BYTES) {
      add(
          true,
          MAX_MESSAGE_BYTES_CONFIG,
          TopicSetup.MAX_INTERNAL_RECORD_BYTES + ", so that a large event fits");
    } else if (bytes < LEAST_RECORD_BYTES) {
      boolean isInput = kind == TopicKind.EVENTS;
      add(
          !isInput,
          MAX_MESSAGE_BYTES_CONFIG,
          TopicKind.RECORD_BYTES
              + (isInput
                  ? ", or large events are refused"
                  : ", or one large record stops the pipeline"));
    }
  }

  private void copies(int brokers) {
    int copies = facts.replication();
    int wanted = spec.replication() == null ? Math.min(2, brokers) : spec.replication();
    if (copies < wanted) {
      problems.add(
          new TopicProblem(
              List.of(spec.name()),
              false,
              "a replication factor of " + copies,
              spec.replication() == null
                  ? "One broker's disk takes acknowledged records with it. Add replicas with kafka-reassign-partitions.sh, and set kafka.replication."
                  : "The configuration asks for "
                      + wanted
                      + ". Add replicas with kafka-reassign-partitions.sh."));
    }
    long inSync = facts.number(MIN_IN_SYNC_REPLICAS_CONFIG, copies);
    if (inSync > copies) {
      add(
          false,
          MIN_IN_SYNC_REPLICAS_CONFIG,
          "no more than the replication factor of "
              + copies
              + ", or add replicas: it cannot be met");
    } else if (inSync == 1 && copies > 1) {
      add(
          false,
          MIN_IN_SYNC_REPLICAS_CONFIG,
          "2, with 3 replicas, or a record can be acknowledged while only one broker has it");
    }
    if (Boolean.parseBoolean(facts.text(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false"))) {
      add(
          false,
          UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG,
          "false, or a replica that is behind can take over, and records are lost or counted twice");
    }
  }

  private void add(boolean fatal, String setting, String remedy) {
    problems.add(
        new TopicProblem(
            List.of(spec.name()),
            fatal,
            setting + "=" + facts.text(setting, ""),
            "Set it to " + remedy + "."));
  }
}
