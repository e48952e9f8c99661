package dev.tachline.app.reprocess;

import static java.util.Objects.requireNonNull;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.HistoryTopics;
import dev.tachline.topics.Role;
import dev.tachline.topics.TopicLayout;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSpec;
import dev.tachline.topics.TopicSurvey;
import dev.tachline.topics.range.Offsets;
import dev.tachline.topics.range.Range;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;

/** Settles what a run will do, and refuses before it writes wherever that could do harm. */
final class Planner {
  /** An engine that runs writes heartbeats in this time. */
  private static final Duration STILLNESS = Duration.ofMillis(2500);

  private final Job job;
  private final Admin admin;
  private final Topics source;
  private final Topics output;

  Planner(Job job, Admin admin) {
    this.job = job;
    this.admin = admin;
    this.source = job.source();
    this.output = job.output();
  }

  /** The bookmark of the run that has begun, or else a new one, for which it creates the topics. */
  Bookmark plan() throws InterruptedException {
    if (!TopicSetup.exists(admin, source.events())) {
      throw refusal(
          "There is no topic %s to reprocess, or this principal may not see it. Check kafka.topic_prefix."
              .formatted(source.events()));
    }
    Bookmark begun = TopicSetup.exists(admin, output.bookmark()) ? Bookmark.read(job) : null;
    if (begun != null) {
      requireSameTerms(begun);
      requireNothingMissed(begun.range());
      return begun;
    }
    Offsets offsets = Offsets.of(admin, source.events());
    TopicSetup.checkEvents(admin, source);
    requireUnused(offsets.partitions());
    Range range = Range.find(offsets, job.asked(), job.config().policy().timeouts());
    if (job.handOver()) {
      Thread.sleep(STILLNESS.toMillis());
      if (recordsAfter(range) > 0) {
        throw refusal(
            "%s still takes records, and --hand-over would lose them. Point the senders at the new prefix, and stop the old pipeline first."
                .formatted(source.events()));
      }
    }
    TopicLayout layout = job.layout(range.partitions());
    TopicSetup.createMissing(admin, TopicSurvey.take(admin, layout, HistoryTopics::extra));
    TopicSetup.ensure(admin, layout, Set.of(Role.STREAMS));
    return Bookmark.atStart(terms(), range);
  }

  /** Results under two sets of terms would add up to neither. */
  Bookmark requireSameTerms(Bookmark begun) {
    List<String> changed = begun.differences(terms());
    if (!changed.isEmpty()) {
      throw refusal(
          "The prefix %s holds a run that differs in its %s. Repeat that one as it was, name another --output-prefix, or remove this one with --delete."
              .formatted(output.prefix(), String.join(" and ", changed)));
    }
    return begun;
  }

  /** Refuses a hand-over that would leave out what the source took after it began. */
  void requireNothingMissed(Range range) {
    long missed = job.handOver() ? recordsAfter(range) : 0;
    if (missed > 0) {
      throw refusal(
          "%s has taken %d more records since the hand-over began, and they would be in no result. Stop what writes there, remove this run with --delete, and start it again. The events in %s are kept."
              .formatted(source.events(), missed, output.events()));
    }
  }

  private long recordsAfter(Range range) {
    return Offsets.of(admin, source.events()).ends().stream().mapToLong(end -> end).sum()
        - range.stopOffsets().stream().mapToLong(stop -> stop).sum();
  }

  private Map<String, String> terms() {
    var described = admin.describeTopics(List.of(source.events())).allTopicNames();
    TopicDescription events =
        requireNonNull(
            TopicSetup.await(described, "describe " + source.events()).get(source.events()));
    return job.terms(events.topicId().toString());
  }

  private void requireUnused(int partitions) {
    Set<String> visible = TopicSetup.await(admin.listTopics().names(), "list the topics");
    Offsets events = visible.contains(output.events()) ? Offsets.of(admin, output.events()) : null;
    if (visible.contains(output.flinkReceipts())
        || job.layout(partitions).all().stream()
            .map(TopicSpec::name)
            .filter(visible::contains)
            // Until the hand-over, the senders' events wait there.
            .filter(topic -> !job.handOver() || !topic.equals(output.events()))
            .anyMatch(topic -> Offsets.of(admin, topic).wasWritten())) {
      throw refusal(
          "The prefix %s is in use, and its results would count twice. Name another --output-prefix."
              .formatted(output.prefix()));
    }
    if (events != null && events.partitions() != partitions) {
      throw refusal(
          "%s has %d partitions and %s has %d, but they need as many. Use a new prefix, with kafka.partitions: %d."
              .formatted(
                  output.events(), events.partitions(), source.events(), partitions, partitions));
    }
  }

  private static CommandFailure refusal(String message) {
    return new CommandFailure(CommandFailure.FAILED, message);
  }
}
