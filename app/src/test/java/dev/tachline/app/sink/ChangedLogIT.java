package dev.tachline.app.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TestBroker;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Tally;
import dev.tachline.sinks.SinkException;
import dev.tachline.sinks.SqlSink;
import java.sql.SQLException;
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
  void aRecreatedTopicStopsTheSinkUntilItsOffsetsAreForgotten() throws Exception {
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

    editStore("DELETE FROM consumer_offsets WHERE topic = '" + topic + "'");
    awaitStored(startSink(), 8);
  }

  @Test
  void anOffsetPastTheEndStopsTheSink() throws SQLException {
    storeAndStop(4);
    editStore(
        "UPDATE consumer_offsets SET next_offset = 99 WHERE topic LIKE '%.windows' AND log_partition = 1");

    assertThat(reasonForStop(startSink()))
        .contains(".windows partition 1 up to offset 99, past the end");
  }

  @Test
  void recordsDeletedUnreadStopTheSink() throws Exception {
    storeAndStop(4);
    output.commit(4);
    deleteAll(output.topics.windows());

    assertThat(reasonForStop(startSink()))
        .contains(
            ".windows partition 0 now starts at offset 6, but the store has read only up to 3");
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

  private void sendProgress(long accepted) {
    output.transaction(
        () ->
            output.send(
                output.topics.progress(),
                0,
                output
                    .wire
                    .progress()
                    .encode(new Progress(0, 1, new Tally(accepted, 0, 0), 0, 0, 0, 0))));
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
