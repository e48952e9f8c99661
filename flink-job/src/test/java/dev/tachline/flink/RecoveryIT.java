package dev.tachline.flink;

import static dev.tachline.app.topology.EngineContract.quick;
import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestTopics.PARTITIONS;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.app.oracle.Truth;
import dev.tachline.app.oracle.UnrulyFleet;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.flink.plan.RefusedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** State outlives failures, upgrades and changes of parallelism. */
@Execution(ExecutionMode.CONCURRENT)
class RecoveryIT {
  private static final int REQUESTS = 40;

  @TempDir Path dir;

  @Test
  void aTaskManagerThatDiesInMidStreamLosesAndDoublesNothing() throws Exception {
    UnrulyFleet fleet = new UnrulyFleet(11, 600);
    // With no hole and no missing end, the answer does not depend on when a timeout falls.
    List<Truth> whole =
        fleet.requests().stream()
            .filter(request -> request.hole() < 0 && request.status() != Status.LOST)
            .toList();
    Set<String> ids = whole.stream().map(Truth::id).collect(Collectors.toSet());
    List<Event> events =
        fleet.events().stream().filter(event -> ids.contains(event.requestId())).toList();
    int fifth = events.size() / 5;
    try (TestCluster own = TestCluster.start(Files.createDirectory(dir.resolve("cluster")));
        FlinkEngine pipeline = new FlinkEngine(quick(600, 600), dir)) {
      pipeline.cluster = () -> own;
      pipeline.restarts = 10;
      pipeline.start();
      for (int death = 0; death < 2; death++) {
        int committed = (2 * death + 1) * fifth;
        scatter(pipeline, events.subList(committed - fifth, committed));
        pipeline.await(() -> assertThat(pipeline.out.tally().read()).isEqualTo(committed));
        // These are on their way, past the last checkpoint, when it dies.
        scatter(pipeline, events.subList(committed, committed + fifth));
        own.flink().terminateTaskManager(death).get();
        own.flink().startTaskManager();
      }
      scatter(pipeline, events.subList(4 * fifth, events.size()));

      pipeline.await(() -> pipeline.out.assertAgreesWith(whole, events.size()));
      assertThat(
              own.rest()
                  .get("/jobs/" + pipeline.job + "/checkpoints")
                  .json()
                  .at("/counts/restored")
                  .asInt())
          .isGreaterThanOrEqualTo(2);
    }
  }

  @Test
  void aSavepointRestoresAtAnotherParallelismWithOpenRequestsAndTheMemoryOfFinishedOnes() {
    long begin = nowMicros();
    try (FlinkEngine pipeline = new FlinkEngine(quick(600, 600), dir)) {
      for (int i = 0; i < REQUESTS; i++) {
        pipeline.send(
            start("open-" + i, begin),
            chunk("open-" + i, 0, begin + 250),
            instant("done-" + i, "acme", begin));
      }
      pipeline.sendRaw(0, null, new byte[] {'?'});
      pipeline.parallelism = 1;
      pipeline.start();
      pipeline.await(
          () -> assertThat(pipeline.out.sum(Progress::openRequests)).isEqualTo(REQUESTS));
      pipeline.stop();

      pipeline.parallelism = 3;
      pipeline.start();
      for (int i = 0; i < REQUESTS; i++) {
        pipeline.send(chunk("open-" + i, 1, begin + 290), instant("done-" + i, "acme", begin));
      }
      pipeline.await(() -> assertThat(pipeline.out.tally().duplicate()).isEqualTo(REQUESTS));
      pipeline.stop();

      pipeline.parallelism = 2;
      pipeline.start();
      IntStream.range(0, REQUESTS).forEach(i -> pipeline.send(end("open-" + i, 2, begin + 300)));

      pipeline.await(
          () -> {
            assertThat(pipeline.out.count(Count.OK)).isEqualTo(2 * REQUESTS);
            assertThat(pipeline.out.tally()).isEqualTo(new Tally(5 * REQUESTS, REQUESTS, 1));
            assertThat(
                    new Tally(
                        pipeline.gauge("events_accepted"),
                        pipeline.gauge("events_duplicate"),
                        pipeline.gauge("events_rejected")))
                .isEqualTo(new Tally(5 * REQUESTS, REQUESTS, 1));
            assertThat(pipeline.gauge("events_read")).isEqualTo(6 * REQUESTS + 1);
          });
      assertThat(pipeline.out.requests)
          .extracting(RequestRecord::requestId)
          .doesNotHaveDuplicates();
      assertThat(pipeline.out.requests)
          .filteredOn(record -> record.requestId().startsWith("open-"))
          .hasSize(REQUESTS)
          .allSatisfy(
              record -> {
                assertThat(record.latency().ttftMicros()).isEqualTo(250);
                assertThat(record.latency().maxGapMicros()).isEqualTo(40);
              });
    }
  }

  @Test
  void aJobWithNoStateIsRefusedWhereThereIsOutputUnlessItTakesOver() {
    try (FlinkEngine pipeline = new FlinkEngine(quick(600, 600), dir)) {
      pipeline.parallelism = 1;
      pipeline.send(instant("before", "acme", nowMicros()));
      pipeline.start();
      pipeline.await(() -> assertThat(pipeline.out.count(Count.OK)).isEqualTo(1));
      pipeline.stop();
      pipeline.savepoint = null;

      assertThatThrownBy(
              () -> {
                pipeline.start();
                pipeline.awaitEnd();
              })
          .hasStackTraceContaining(RefusedException.class.getName())
          .hasStackTraceContaining("--take-over");

      pipeline.send(instant("after", "later", nowMicros()));
      pipeline.takeOver = true;
      pipeline.start();
      pipeline.await(() -> assertThat(pipeline.out.windowsOf("later")).hasSize(1));
      assertThat(pipeline.out.requests)
          .extracting(RequestRecord::requestId)
          .containsExactlyInAnyOrder("before", "after");
    }
  }

  /** A savepoint finds an operator's state by its id, so this list can only grow. */
  @Test
  void everyOperatorHasItsIdAndNothingFallsBackToKryo() {
    try (FlinkEngine pipeline = new FlinkEngine("", dir)) {
      StreamGraph graph = pipeline.graph();

      assertThat(graph.getStreamNodes())
          .extracting(StreamNode::getTransformationUID)
          .containsExactlyInAnyOrder(
              "events", "intake", "join", "merge", "judge", "output", "Sink Committer: output");
      assertThat(graph.getExecutionConfig().toConfiguration().get(PipelineOptions.GENERIC_TYPES))
          .isFalse();
    }
  }

  private static void scatter(FlinkEngine pipeline, List<Event> events) {
    Random random = new Random(events.size());
    events.forEach(
        event ->
            pipeline.sendRaw(random.nextInt(PARTITIONS), null, pipeline.wire.encodeEvent(event)));
    pipeline.flush();
  }
}
