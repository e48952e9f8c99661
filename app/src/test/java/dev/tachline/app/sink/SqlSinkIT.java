package dev.tachline.app.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.SqlSink;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoreException;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.junit.jupiter.api.Test;

class SqlSinkIT extends SinkFixture {
  @Test
  void everyKindOfRecordIsStored() {
    Topics topics = output.topics;
    WireFormat wire = output.wire;
    output.commit(3);
    output.transaction(
        () -> {
          output.send(
              topics.requests(),
              0,
              wire.requests().encode(OutputTopics.request("late", Status.LOST, 0)));
          output.send(
              topics.requests(),
              0,
              wire.requests().encode(OutputTopics.request("late", Status.OK, 1)));
          output.send(
              topics.deadLetters(),
              0,
              wire.deadLetters()
                  .encode(
                      new DeadLetter(
                          "d",
                          Fault.FUTURE,
                          "2099",
                          1,
                          topics.events(),
                          0,
                          5,
                          null,
                          null,
                          new byte[] {1},
                          1)));
          for (int accepted = 1; accepted <= 3; accepted++) {
            output.send(
                topics.progress(),
                0,
                wire.progress().encode(new Progress(0, 1, new Tally(accepted, 0, 1), 0, 0, 0, 0)));
          }
        });

    awaitStored(startSink(), 3);

    PATIENTLY.untilAsserted(
        () -> assertThat(store.status().events()).isEqualTo(new Tally(3, 0, 1)));
    assertThat(store.status().deadLetters()).isEqualTo(Map.of(Fault.FUTURE, 1L));
    assertThat(store.request("late").orElseThrow().request())
        .usingRecursiveComparison()
        .isEqualTo(OutputTopics.request("late", Status.OK, 1));
    assertThat(meters.get("tachline.sink.rows").tag("table", "window_parts").counter().count())
        .isEqualTo(3);
  }

  @Test
  void aRestartResumesWhereTheStoreLeftOff() throws SQLException {
    output.commit(10);
    SqlSink first = startSink();
    awaitStored(first, 10);
    first.close();
    assertThat(first.stopped()).isCompleted();
    assertThat(first.isRunning()).isFalse();
    store.close();
    output.commit(5);

    store = Store.open(url());
    awaitStored(startSink(), 15);

    assertEachStoredOnce(15);
  }

  @Test
  void abortedTransactionsAreInvisible() throws SQLException {
    SqlSink sink = startSink();
    output.commit(2);
    output.abort(50);
    output.commit(3);
    output.abort(50);

    awaitStored(sink, 5);
    assertEachStoredOnce(5);
  }

  @Test
  void twoSinksStoreEachRecordOnce() throws SQLException {
    SqlSink first = startSink();
    SqlSink second = startSink();
    for (int round = 1; round <= 8; round++) {
      output.commit(50);
      long expected = round * 50L;
      PATIENTLY.until(() -> summarized() >= expected);
    }

    awaitStored(first, 400);
    awaitStored(second, 400);
    assertEachStoredOnce(400);
  }

  @Test
  void twoSinksThatReadAheadInABacklogStoreEachRecordOnce() {
    output.commit(2000);
    // Small, slow fetches make many batches of it.
    kafka = new HashMap<>(kafka);
    kafka.putAll(
        Map.of(
            "max.partition.fetch.bytes",
            "1",
            "fetch.min.bytes",
            "1000000",
            "fetch.max.wait.ms",
            "20"));
    SqlSink first = startSink();
    SqlSink second = startSink();

    awaitStored(first, 2000);
    awaitStored(second, 2000);
    assertEachStoredOnce(2000);
  }

  @Test
  void aKilledSinkLosesAndDoublesNothing() throws Exception {
    store.close();
    output.commit(1000);
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + dir,
                "-cp",
                System.getProperty("java.class.path"),
                SinkProcess.class.getName(),
                url(),
                kafka.get("bootstrap.servers"),
                output.topics.prefix())
            .redirectErrorStream(true)
            .start();
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      assertThat(lines.lines().anyMatch(SinkProcess.STORING::equals)).isTrue();
      assertThatThrownBy(() -> Store.open(url()))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("another process has it open")
          .message()
          .hasLineCount(1);
      for (int i = 0; i < 9; i++) {
        output.commit(1000);
      }
    } finally {
      process.destroyForcibly().waitFor();
    }

    store = Store.open(url());
    awaitStored(startSink(), 10_000);
    assertEachStoredOnce(10_000);
  }

  @Test
  void aStrayRecordIsKeptAndBlocksNothing() {
    output.transaction(
        () -> {
          output.send(output.topics.windows(), 0, "{}".getBytes(UTF_8));
          output.send(
              output.topics.requests(),
              0,
              Arrays.copyOf(
                  output.wire.requests().encode(OutputTopics.request("cut", Status.OK, 0)), 20));
          output.send(output.topics.progress(), 0, null);
        });
    output.commit(2);

    awaitStored(startSink(), 2);

    assertThat(store.status().deadLetters()).isEqualTo(Map.of(Fault.MALFORMED, 2L));
  }

  @Test
  void aNewPartitionIsPickedUp() throws Exception {
    SqlSink sink = startSink();
    awaitStored(sink, 0);
    String topic = output.topics.requests();
    output.admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(3))).all().get();
    output.transaction(
        () ->
            output.send(
                topic,
                2,
                output.wire.requests().encode(OutputTopics.request("new", Status.OK, 0))));

    PATIENTLY.untilAsserted(() -> assertThat(store.request("new")).isPresent());
  }
}
