package dev.tachline.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Tally;
import dev.tachline.core.join.Regrouping;
import dev.tachline.core.join.SavedJoin;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.TopicLayout;
import dev.tachline.topics.TopicSetup;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves the joins' state to more partitions through their changelogs, while no topology runs.
 *
 * <p>Closed requests are copied first, which can be repeated and which nothing reads yet. One last
 * transaction then changes all else, so the state is always whole for the old number or the new.
 * The merges and the judge need nothing: they only wait for more clocks.
 */
final class StateMove {
  private static final Logger LOG = LoggerFactory.getLogger(StateMove.class);
  private static final int RECORDS_PER_TRANSACTION = 100_000;

  private final Admin admin;
  private final PipelineSettings settings;
  private final Topics topics;
  private final int partitions;
  private final LogReader reader;
  private final LogWriter writer;
  private final Regrouping regrouping;
  private long readRecords;

  /** From one number of partitions to another. No topology runs on the first ever again. */
  record Step(int before, int after) {}

  private StateMove(
      Admin admin, PipelineSettings settings, int partitions, LogReader reader, LogWriter writer) {
    this.admin = admin;
    this.settings = settings;
    this.topics = settings.topics();
    this.partitions = partitions;
    this.reader = reader;
    this.writer = writer;
    this.regrouping = new Regrouping(partitions);
  }

  static String journalOf(Topics topics) {
    return TopicLayout.changelogOf(topics, JournaledProcessor.journalOf(JoinProcessor.NAME));
  }

  /**
   * Does nothing if the state fits this many partitions.
   *
   * @param copied the steps whose closed requests an earlier try has copied; this one is added
   */
  static void run(
      Admin admin, PipelineSettings settings, WireFormat wire, int partitions, Set<Step> copied) {
    try (LogReader reader = new LogReader(settings.kafka());
        LogWriter writer = new LogWriter(settings)) {
      // Before any reading, so that no earlier writer can change what is read.
      writer.begin();
      new StateMove(admin, settings, partitions, reader, writer).run(wire, copied);
    }
  }

  private void run(WireFormat wire, Set<Step> copied) {
    List<Long> journalEnds = LogReader.endsOf(admin, journalOf(topics), partitions);
    for (int partition = 0; partition < partitions; partition++) {
      SavedJoin join = newJoin(partition);
      open(partition, journalEnds, join);
      regrouping.survey(join);
    }
    int before = regrouping.savedPartitions();
    if (before >= partitions) {
      return;
    }
    LOG.warn(
        "{} grew from {} to {} partitions. Events wait in Kafka while the topology moves its state.",
        topics.events(),
        before,
        partitions);
    Step step = new Step(before, partitions);
    if (!copied.contains(step)) {
      copyClosedRequests(before);
      copied.add(step);
    }
    regroupJoins(journalEnds);
    announcePartitions(wire, before);
    writer.commit();
    LOG.warn(
        "The topology goes on with {} partitions. Open requests moved: {}.",
        partitions,
        regrouping.movedRequests());
  }

  private SavedJoin newJoin(int partition) {
    return new SavedJoin(settings.policy(), settings.alerts(), partition, partitions);
  }

  private SavedJournal open(int partition, List<Long> ends, SavedJoin join) {
    return new SavedJournal(
        reader, new TopicPartition(journalOf(topics), partition), ends.get(partition), join);
  }

  /**
   * Replays each key's whole history, deletions too, so that its last record wins there as well.
   */
  private void copyClosedRequests(int before) {
    String changelog = TopicLayout.changelogOf(topics, JoinProcessor.REQUEST_STORE);
    List<Long> ends = LogReader.endsOf(admin, changelog, before);
    for (int partition = 0; partition < before; partition++) {
      reader.read(
          new TopicPartition(changelog, partition),
          0,
          ends.get(partition),
          record -> copy(record, before));
      LOG.info("Copied the closed requests of {} of {} partitions.", partition + 1, before);
    }
    writer.commit();
  }

  private void copy(ConsumerRecord<byte[], byte[]> record, int before) {
    RequestHash hash = RocksRequestStore.hashOf(record.key());
    int home = hash.partitionAmong(partitions);
    // A key that did not belong here is what an earlier move left behind, and may be out of date.
    if (hash.partitionAmong(before) == record.partition() && home != record.partition()) {
      writer.write(record.topic(), home, record.key(), record.value());
    }
    if (++readRecords % RECORDS_PER_TRANSACTION == 0) {
      writer.commit();
    }
  }

  private void regroupJoins(List<Long> journalEnds) {
    List<Long> reroutedEnds = LogReader.endsOf(admin, topics.rerouted(), partitions);
    Map<TopicPartition, OffsetAndMetadata> committed =
        TopicSetup.await(
            admin.listConsumerGroupOffsets(topics.group()).partitionsToOffsetAndMetadata(),
            "read the offsets of " + topics.group());
    for (int partition = 0; partition < partitions; partition++) {
      SavedJoin join = newJoin(partition);
      SavedJournal journal = open(partition, journalEnds, join);
      regrouping.fit(join);
      TopicPartition rerouted = new TopicPartition(topics.rerouted(), partition);
      OffsetAndMetadata read = committed.get(rerouted);
      ReadOnce.Mark mark = journal.markOf(topics.rerouted());
      reader.read(
          rerouted,
          read == null ? 0 : read.offset(),
          reroutedEnds.get(partition),
          record -> readdress(record, mark));
      journal.rewrite(writer);
    }
  }

  /**
   * Sends an event that was on its way to the partition that it now belongs to, and marks it as
   * read here. Ticks have no key. They are dropped, as they would run ahead of the events that are
   * sent again.
   */
  private void readdress(ConsumerRecord<byte[], byte[]> record, ReadOnce.Mark mark) {
    if (mark.pass(record.offset(), record.timestamp()) && record.key() != null) {
      writer.write(
          record.topic(),
          PipelineTopology.partitionOf(record.key(), partitions),
          record.key(),
          record.value());
    }
  }

  /** Readers go by the slowest partition that they know of, so they must know of these at once. */
  private void announcePartitions(WireFormat wire, int before) {
    long clockMicros = regrouping.clockMicros();
    for (int partition = before; partition < partitions && clockMicros > 0; partition++) {
      Progress progress = new Progress(partition, clockMicros, Tally.ZERO, 0, 0, 0, 0);
      writer.write(
          topics.progress(),
          null,
          String.valueOf(partition).getBytes(UTF_8),
          wire.progress().encode(progress));
    }
  }
}
