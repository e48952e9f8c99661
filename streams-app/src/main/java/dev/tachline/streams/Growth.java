package dev.tachline.streams;

import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.TopicGrowth;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InconsistentGroupProtocolException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Readies the internal topics and the saved state for the partitions that the events topic has. Any
 * number of processes may try at once, and be killed at any point.
 */
final class Growth {
  private static final Logger LOG = LoggerFactory.getLogger(Growth.class);

  private final Admin admin;
  private final PipelineSettings settings;
  private final WireFormat wire;
  private final AbandonedTransactions abandoned;

  /** Each try of a move adds to the changelogs, and could fill the brokers. */
  private final Backoff backoff = new Backoff();

  private final Set<StateMove.Step> copied = new HashSet<>();
  private volatile @Nullable String status;

  Growth(Admin admin, PipelineSettings settings, WireFormat wire, AbandonedTransactions abandoned) {
    this.admin = admin;
    this.settings = settings;
    this.wire = wire;
    this.abandoned = abandoned;
  }

  /** False only if the topology can start on this many partitions as things are. */
  boolean mayBeDue(int partitions) {
    try {
      return TopicGrowth.fallsShort(admin, settings.topics(), partitions)
          || stateFallsShort(partitions);
    } catch (KafkaException | TopicSetupException e) {
      return true;
    }
  }

  /** Says whether the topology can start now. This process's own must be stopped. */
  boolean attempt(int partitions) {
    try {
      TopicGrowth.growTo(admin, settings.topics(), partitions);
      GroupSeat seat = new GroupSeat(admin, settings);
      if (stateFallsShort(partitions)) {
        if (!backoff.allows(System.nanoTime())) {
          return false;
        }
        seat.runAlone(() -> move(partitions));
      }
      // Kafka Streams could not join beside another process that has yet to see this done.
      if (seat.isSought()) {
        return false;
      }
      status = null;
      return true;
    } catch (InconsistentGroupProtocolException e) {
      status = waiting(partitions, "Another process has yet to stop its topology.");
    } catch (KafkaException | TopicSetupException e) {
      String why = waiting(partitions, e.getMessage());
      if (!why.equals(status) && !Thread.currentThread().isInterrupted()) {
        LOG.warn("{}", why);
      }
      status = why;
    }
    return false;
  }

  Optional<String> status() {
    return Optional.ofNullable(status);
  }

  private String waiting(int partitions, @Nullable String why) {
    return "The topology waits to take up the %d partitions of %s, and loses nothing meanwhile. %s"
        .formatted(partitions, settings.topics().events(), why);
  }

  private void move(int partitions) {
    status = "The topology moves its state to %d partitions.".formatted(partitions);
    abandoned.abortAll();
    try {
      StateMove.run(admin, settings, wire, partitions, copied);
      backoff.succeeded();
    } catch (KafkaException | TopicSetupException e) {
      backoff.failed(System.nanoTime());
      throw e;
    }
  }

  /**
   * The last partition's journal is first written when the state fits this many partitions. The
   * topics' own counts cannot tell, as anyone may have raised them.
   */
  private boolean stateFallsShort(int partitions) {
    String journal = StateMove.journalOf(settings.topics());
    if (!TopicSetup.exists(admin, journal)) {
      return false;
    }
    List<Long> ends = LogReader.endsOf(admin, journal, partitions);
    if (ends.stream().allMatch(end -> end == 0)) {
      return false;
    }
    try (LogReader reader = new LogReader(settings.kafka())) {
      return reader.isEmpty(new TopicPartition(journal, partitions - 1));
    }
  }
}
