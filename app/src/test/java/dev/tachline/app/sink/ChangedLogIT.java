package dev.tachline.app.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TestBroker;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Tally;
import dev.tachline.schemas.Topics;
import dev.tachline.sinks.KafkaLoss;
import dev.tachline.sinks.SinkException;
import dev.tachline.sinks.SqlSink;
import dev.tachline.sinks.query.DeadLetterFilter;
import dev.tachline.sinks.query.DeadLetterSearch;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The log no longer fits the offsets in the store. */
@Tag("slow")
class ChangedLogIT extends SinkFixture {
  @Test
  void aRecreatedTopicStopsTheSinkUntilTheLossIsAccepted() throws Exception {
    output.commit(4);
    SqlSink sink = startSink();
    awaitStored(sink, 4);
    String topic = output.topics.deadLetters();

    output.admin.deleteTopics(List.of(topic)).all().get();
    output.create(topic);

    assertThat(reasonForStop(sink)).startsWith("The topic " + topic + " was recreated");
    output.commit(4);
    assertThat(reasonForStop(startSink())).startsWith("The topic " + topic + " was recreated");
    assertThat(summarized()).isEqualTo(4);

    assertThat(loss().accept()).isPresent();
    awaitStored(startSink(), 8);
  }

  @Test
  void newTopicsAddToTheTotalsOfTheLostOnesEachTime() throws Exception {
    Topics topics = output.topics;
    List<String> names =
        List.of(
            topics.requests(),
            topics.lateStages(),
            topics.windows(),
            topics.deadLetters(),
            topics.progress());
    for (int life = 1; life <= 3; life++) {
      // Each has one events partition that the next one lacks.
      sendProgress(new Progress(3 - life, life * 1_000_000L, new Tally(5, 0, 0), 0, 0, 0, 7));
      long accepted = 5L * life;
      SqlSink sink = startSink();
      PATIENTLY.until(() -> store.status().events().accepted() == accepted);
      sink.close();
      assertThat(store.status().clock()).isEqualTo(Instant.ofEpochSecond(life));
      assertThat(store.status().openRequests()).isEqualTo(7);

      output.admin.deleteTopics(names).all().get();
      output.close();
      output = new OutputTopics(kafka, topics);
      assertThat(loss().accept()).isPresent();
    }
  }

  @Test
  void anOffsetPastTheEndStopsTheSinkEvenOnceTheLogHasGrown() throws Exception {
    storeAndStop(4);
    editStore(
        "UPDATE consumer_offsets SET next_offset = 9 WHERE topic LIKE '%.windows' AND log_partition = 1");
    String refusal = ".windows partition 1 up to offset 9, past the end";
    assertThat(reasonForStop(startSink())).contains(refusal);

    output.commit(40);

    assertThat(reasonForStop(startSink())).contains(refusal);
    assertThat(KafkaLoss.find(store, kafka, output.topics)).isEmpty();
    assertThat(summarized()).isEqualTo(4);

    output.admin.deleteTopics(List.of(output.topics.windows())).all().get();
    output.create(output.topics.windows());
    PATIENTLY.ignoreExceptions().until(() -> loss().accept().isPresent());
    awaitStored(startSink(), 4);
  }

  @Test
  void recordsDeletedUnreadStopTheSinkAndLeaveANoticeOnceAccepted() throws Exception {
    sendProgress(1);
    storeAndStop(4);
    output.commit(4);
    sendProgress(new Progress(0, 60_000_000, new Tally(2, 0, 0), 0, 0, 0, 0));
    deleteAll(output.topics.windows());
    // Two parts and their transaction's marker.
    String hole =
        "Kafka deleted up to 3 records of %s before they were stored: results from between about 1970-01-01T00:00:00Z and 20"
            .formatted(output.topics.windows());

    for (int start = 0; start < 2; start++) {
      assertThat(reasonForStop(startSink())).contains(hole, "--accept-loss 1970-01-01T00:00:00Z");
    }
    KafkaLoss seenByAStandby = loss();
    assertThat(loss().accept()).isPresent();
    assertThat(seenByAStandby.accept()).isEmpty();

    awaitStored(startSink(), 6);
    var all = new DeadLetterFilter(0, Long.MAX_VALUE, List.of(), List.of(), null, null, null);
    assertThat(new DeadLetterSearch(store).reasons(all))
        .singleElement()
        .satisfies(notice -> assertThat(notice.fault()).isEqualTo(Fault.EXPIRED))
        .satisfies(notice -> assertThat(notice.example()).contains(hole));
    assertThat(KafkaLoss.find(store, kafka, output.topics)).isEmpty();
  }

  @Test
  void retentionOfWhatWasStoredOrOfOldProgressIsHarmless() throws Exception {
    storeAndStop(4);
    sendProgress(1);
    deleteAll(output.topics.windows());
    deleteAll(output.topics.progress());
    sendProgress(2);
    output.commit(4);

    awaitStored(startSink(), 8);
    PATIENTLY.untilAsserted(() -> assertThat(store.status().events().accepted()).isEqualTo(2));
  }

  @Test
  void aNewStoreStartsWithWhatIsLeft() throws Exception {
    output.commit(4);
    deleteAll(output.topics.windows());

    awaitStored(startSink(), 2);
  }

  @Test
  void anotherPrefixStopsTheSink() {
    storeAndStop(1);
    output.close();
    output = new OutputTopics(kafka, TestBroker.shared().freshTopics());

    assertThat(reasonForStop(startSink()))
        .contains("kafka.topic_prefix is " + output.topics.prefix());
  }

  private void storeAndStop(int requests) {
    output.commit(requests);
    try (SqlSink sink = startSink()) {
      awaitStored(sink, requests);
    }
  }

  private KafkaLoss loss() {
    return KafkaLoss.find(store, kafka, output.topics).orElseThrow();
  }

  private void sendProgress(long accepted) {
    sendProgress(new Progress(0, 1, new Tally(accepted, 0, 0), 0, 0, 0, 0));
  }

  private void sendProgress(Progress progress) {
    byte[] value = output.wire.progress().encode(progress);
    output.transaction(() -> output.send(output.topics.progress(), 0, value));
  }

  /** Empties partition 0, once the last commit's marker is in it. */
  private void deleteAll(String topic) throws Exception {
    TopicPartition partition = new TopicPartition(topic, 0);
    PATIENTLY.until(
        () ->
            end(partition, IsolationLevel.READ_COMMITTED)
                == end(partition, IsolationLevel.READ_UNCOMMITTED));
    output
        .admin
        .deleteRecords(
            Map.of(
                partition,
                RecordsToDelete.beforeOffset(end(partition, IsolationLevel.READ_COMMITTED))))
        .all()
        .get();
  }

  private long end(TopicPartition partition, IsolationLevel isolation) throws Exception {
    return output
        .admin
        .listOffsets(Map.of(partition, OffsetSpec.latest()), new ListOffsetsOptions(isolation))
        .partitionResult(partition)
        .get()
        .offset();
  }

  private static String reasonForStop(SqlSink sink) {
    PATIENTLY.until(sink.stopped()::isDone);
    Throwable reason = sink.stopped().handle((done, failure) -> failure).join();
    assertThat(reason).isInstanceOf(SinkException.class).message().hasLineCount(1);
    assertThat(sink.isRunning()).isFalse();
    return reason.getMessage();
  }
}
