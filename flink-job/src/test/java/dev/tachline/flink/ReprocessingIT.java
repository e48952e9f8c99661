package dev.tachline.flink;

import static dev.tachline.app.topology.EngineContract.quick;
import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestTopics.PARTITIONS;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.app.topology.TestTopics;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.window.UsagePart;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.range.RangeTotals;
import dev.tachline.topics.range.Reprocessing;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A range of the topic goes into another prefix, and the job ends. */
class ReprocessingIT {
  private static final String DEARER =
      """
      prices: {rules: [{per_million: {input: 2, output: 10}}]}
      slos: [{name: strict, targets: {ttft: 1ms}}]
      """;

  @Test
  void aRangeIsJudgedAndPricedAnewAndWhatItCutsIsReportedNotLost(@TempDir Path dir)
      throws Exception {
    long begin = nowMicros();
    try (FlinkEngine source = new FlinkEngine(quick(600, 30), dir)) {
      source.send(instant("before", "acme", begin), start("began-before", begin));
      Instant from = boundary(source);
      source.send(
          end("began-before", 0, begin + 9),
          start("inside", begin),
          chunk("inside", 0, begin + 5000),
          end("inside", 1, begin + 9000),
          start("ends-after", begin));
      Instant to = boundary(source);
      source.send(end("ends-after", 0, begin + 9), instant("after", "acme", begin));
      Topics trial = new Topics(SharedServer.freshPrefix());

      RangeTotals totals = source.reprocess(DEARER, new Reprocessing(from, to, trial.prefix()));

      assertThat(totals.cut()).isEqualTo(2);
      assertThat(totals.events().read()).isEqualTo(5);
      assertThat(records(source, source.topics)).as("events, with no heartbeat").isEqualTo(9);
      assertThat(records(source, trial)).isZero();
      SharedServer server = SharedServer.get();
      try (TestTopics result = new TestTopics(server.kafka(), trial, server.registry())) {
        result.await(
            () -> {
              assertThat(result.out.tally()).isEqualTo(totals.events());
              assertThat(result.out.requests)
                  .extracting(RequestRecord::requestId, RequestRecord::status)
                  .containsExactly(tuple("inside", Status.OK));
              assertThat(result.out.deadLetters)
                  .extracting(DeadLetter::requestId, DeadLetter::fault)
                  .containsExactlyInAnyOrder(
                      tuple("began-before", Fault.CUT), tuple("ends-after", Fault.CUT));
              // 1,000 tokens in at 2, and one out at 10, for each million.
              assertThat(result.out.usage)
                  .extracting(UsagePart::cost)
                  .usingElementComparator(BigDecimal::compareTo)
                  .containsExactly(new BigDecimal("0.00201"));
              assertThat(result.out.summary("none").at("/groups/0/goodput/missed/ttft").asInt())
                  .isEqualTo(1);
            });
        assertThat(result.out.count(Count.LOST)).isZero();
        assertThat(result.alerts).isEmpty();
      }
      source.await(() -> assertThat(source.out.requests).isEmpty());
    }
  }

  @Test
  void aRangeWithNoEventsEndsWithNothingRead(@TempDir Path dir) {
    try (FlinkEngine source = new FlinkEngine(quick(600, 30), dir)) {
      Instant to = boundary(source);
      source.send(instant("after", "acme", nowMicros()));

      RangeTotals totals =
          source.reprocess(DEARER, new Reprocessing(null, to, SharedServer.freshPrefix()));

      assertThat(totals.events().read()).isZero();
      assertThat(totals.cut()).isZero();
    }
  }

  /** A time after all that was sent so far, and not after anything sent later. */
  private static Instant boundary(TestTopics topics) {
    Instant next = Instant.ofEpochMilli(System.currentTimeMillis() + 1);
    topics.await(() -> assertThat(Instant.now()).isAfter(next));
    return next;
  }

  private static long records(FlinkEngine engine, Topics topics) throws Exception {
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      ends.put(new TopicPartition(topics.events(), partition), OffsetSpec.latest());
    }
    try (Admin admin = engine.openAdmin()) {
      return admin.listOffsets(ends).all().get().values().stream()
          .mapToLong(end -> end.offset())
          .sum();
    }
  }
}
