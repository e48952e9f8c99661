package dev.tachline.streams;

import dev.tachline.schemas.Topics;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the pipeline's place in its topics: counts partitions, measures the lag, and trims the
 * internal ones.
 */
final class LogWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LogWatch.class);
  private static final long PERIOD_MILLIS = 2000;
  private static final int ANSWER_MILLIS = 5000;
  private static final int ROUNDS_PER_TRIM = 150;

  private final Admin admin;
  private final PipelineSettings settings;
  private final Thread thread = new Thread(this::run, "tachline-log-watch");
  private volatile int partitions;
  private volatile long lagRecords;
  private volatile boolean closed;

  LogWatch(Admin admin, PipelineSettings settings, int partitions) {
    this.admin = admin;
    this.settings = settings;
    this.partitions = partitions;
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /** Records of the events topic that are not committed yet, as of a moment ago. */
  long lagRecords() {
    return lagRecords;
  }

  /** Of the events topic, when they were last counted. */
  int partitions() {
    return partitions;
  }

  /** Asks Kafka. The number never falls, even if a broker is away or behind. */
  int countPartitions() {
    String events = settings.topics().events();
    var options = new DescribeTopicsOptions().timeoutMs(ANSWER_MILLIS);
    try {
      TopicSetup.await(
              admin.describeTopics(List.of(events), options).allTopicNames(), "describe " + events)
          .values()
          .forEach(found -> partitions = Math.max(partitions, found.partitions().size()));
    } catch (TopicSetupException e) {
      LOG.debug("{}", e.getMessage());
    }
    return partitions;
  }

  /** The first offset that Kafka still holds of an events partition. Waits out an outage. */
  long logStart(int partition) {
    TopicPartition events = new TopicPartition(settings.topics().events(), partition);
    return patiently(
            "the start of " + events,
            () -> admin.listOffsets(Map.of(events, OffsetSpec.earliest())).partitionResult(events))
        .offset();
  }

  /** How far the group has committed an events partition; 0 if not at all. Waits out an outage. */
  long committed(int partition) {
    TopicPartition events = new TopicPartition(settings.topics().events(), partition);
    OffsetAndMetadata read =
        patiently("the committed offset of " + events, this::groupOffsets).get(events);
    return read == null ? 0 : read.offset();
  }

  private KafkaFuture<Map<TopicPartition, OffsetAndMetadata>> groupOffsets() {
    return admin.listConsumerGroupOffsets(settings.applicationId()).partitionsToOffsetAndMetadata();
  }

  private <T> T patiently(String what, Supplier<KafkaFuture<T>> question) {
    try {
      while (!closed) {
        try {
          return question.get().get();
        } catch (ExecutionException e) {
          LOG.warn("Cannot find {}. Trying again: {}", what, e.getMessage());
          Thread.sleep(PERIOD_MILLIS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new CancellationException("Stopped while waiting for Kafka.");
  }

  private void run() {
    try {
      for (long round = 1; !closed; round++) {
        Thread.sleep(PERIOD_MILLIS);
        try {
          look(round % ROUNDS_PER_TRIM == 1);
        } catch (ExecutionException | TopicSetupException e) {
          LOG.info("Cannot measure the lag or trim the internal topics: {}", e.getMessage());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void look(boolean trim) throws ExecutionException, InterruptedException {
    Topics topics = settings.topics();
    List<Long> ends = LogReader.endsOf(admin, topics.events(), partitions);
    Map<TopicPartition, OffsetAndMetadata> committed = groupOffsets().get();
    long lag = 0;
    for (int partition = 0; partition < ends.size(); partition++) {
      OffsetAndMetadata read = committed.get(new TopicPartition(topics.events(), partition));
      lag += Math.max(0, ends.get(partition) - (read == null ? 0 : read.offset()));
    }
    lagRecords = lag;
    if (trim) {
      Map<TopicPartition, RecordsToDelete> done = new HashMap<>();
      committed.forEach(
          (partition, read) -> {
            if (read != null
                && (partition.topic().equals(topics.rerouted())
                    || partition.topic().equals(topics.partials())
                    || partition.topic().equals(topics.reports()))) {
              done.put(partition, RecordsToDelete.beforeOffset(read.offset()));
            }
          });
      admin.deleteRecords(done).all().get();
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
  }
}
