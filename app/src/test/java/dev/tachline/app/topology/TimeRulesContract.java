package dev.tachline.app.topology;

import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.secondOf;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.summary.Count;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.Topics;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** The log is the clock. */
public abstract class TimeRulesContract extends EngineContract {
  static final long SECOND = 1_000_000;
  static final int LOST_SECONDS = 10;

  @Test
  void aQuietTopicStillPublishes() {
    try (TestEngine pipeline = engine(quick(600, 30))) {
      pipeline.start();
      pipeline.awaitClock(0);
      // Dated a little ahead, so that its window is still open however slowly it is sent.
      long finish = nowMicros() + 4 * SECOND;
      pipeline.send(instant("last", "acme", finish), start("running", nowMicros()));

      pipeline.await(
          () -> {
            assertThat(pipeline.out.windowsOf("acme"))
                .singleElement()
                .returns(false, WindowPart::late)
                .returns(secondOf(finish), part -> part.key().startMicros());
            assertThat(pipeline.out.usage)
                .singleElement()
                .extracting(UsagePart::cost)
                .isEqualTo(new BigDecimal("0.0014044"));
            assertThat(pipeline.out.count(Count.ARRIVALS)).isEqualTo(2);
            assertThat(pipeline.out.windows)
                .anyMatch(
                    part ->
                        "running".equals(part.key().tenant())
                            && part.summary().count(Count.OPEN) == 1
                            && !part.late());
          });
    }
  }

  @Test
  void aBacklogIsNotSilence() {
    try (TestEngine pipeline = engine(quick(LOST_SECONDS, LOST_SECONDS))) {
      pipeline.start();
      pipeline.awaitClock(0);
      long begin = nowMicros();
      pipeline.send(start("quiet", begin), start("ended", begin), end("ended", 1, begin + 9));
      pipeline.stop();

      // Other traffic goes on through a downtime longer than both timeouts, on every partition.
      List<Event> others = new ArrayList<>();
      Awaitility.await()
          .pollInSameThread()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> {
                others.add(instant("other-" + others.size(), "other", nowMicros()));
                pipeline.send(others.get(others.size() - 1));
                return nowMicros() > begin + (LOST_SECONDS + 4) * SECOND;
              });
      pipeline.start();
      pipeline.awaitClock(0);
      pipeline.send(end("quiet", 0, begin + 9), chunk("ended", 0, begin + 5));

      pipeline.await(() -> assertThat(pipeline.out.count(Count.OK)).isEqualTo(others.size() + 2));
      assertThat(pipeline.out.requests)
          .allMatch(
              record ->
                  record.status() == Status.OK
                      && record.revision() == 0
                      && !record.flags().incomplete());
    }
  }

  @Test
  void lateDataCountsWholeInItsOwnWindows() {
    long lastYear = secondOf(nowMicros()) - Micros.of(Duration.ofDays(365));
    try (TestEngine pipeline = engine(quick(600, 30))) {
      pipeline.start();
      pipeline.awaitClock(0);
      for (int i = 0; i < 200; i++) {
        pipeline.send(
            instant("live-" + i, "live", nowMicros()),
            instant("old-" + i, "old", lastYear + i % 20 * SECOND));
      }

      pipeline.await(() -> assertThat(pipeline.out.count(Count.OK)).isEqualTo(400));
      assertThat(pipeline.out.windowsOf("old")).allMatch(WindowPart::late);
      Map<Long, Long> byWindow =
          pipeline.out.windowsOf("old").stream()
              .collect(
                  Collectors.groupingBy(
                      part -> (part.key().startMicros() - lastYear) / SECOND,
                      Collectors.summingLong(part -> part.summary().requests())));
      assertThat(byWindow)
          .isEqualTo(
              LongStream.range(0, 20)
                  .boxed()
                  .collect(Collectors.toMap(second -> second, second -> 10L)));
    }
  }

  @Test
  void oneBadClockHarmsOnlyItself() {
    try (TestEngine pipeline = engine(quick(300, 30))) {
      pipeline.start();
      pipeline.awaitClock(0);
      long ahead = nowMicros() + 600 * SECOND;
      pipeline.send(
          start("running", nowMicros()),
          instant("2099", "broken", Micros.of(Instant.parse("2099-01-01T00:00:00Z"))));
      for (int i = 0; i < 12; i++) {
        pipeline.send(instant("fast-" + i, "fast", ahead));
      }
      pipeline.await(() -> assertThat(pipeline.out.count(Count.OK)).isEqualTo(12));
      long finish = nowMicros() + 4 * SECOND;
      pipeline.send(instant("sound", "sound", finish));

      pipeline.await(
          () ->
              assertThat(pipeline.out.windowsOf("sound"))
                  .singleElement()
                  .returns(false, WindowPart::late)
                  .returns(secondOf(finish), part -> part.key().startMicros()));
      assertThat(pipeline.out.windowsOf("fast"))
          .allMatch(part -> part.key().startMicros() == secondOf(ahead));
      assertThat(pipeline.out.count(Count.LOST)).isZero();
      assertThat(pipeline.out.deadLetters)
          .singleElement()
          .returns(Fault.FUTURE, DeadLetter::fault)
          .returns("2099", DeadLetter::requestId);
    }
  }

  @Test
  void retentionCountsFromArrivalAndWhatExpiresUnreadIsReported() throws Exception {
    try (TestEngine pipeline = engine(quick(600, 30));
        Admin admin = pipeline.openAdmin()) {
      Topics topics = pipeline.topics;
      for (String topic :
          List.of(
              topics.events(),
              topics.requests(),
              topics.windows(),
              topics.usage(),
              topics.alerts(),
              topics.deadLetters(),
              topics.progress(),
              topics.rerouted(),
              topics.partials())) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        assertThat(
                admin
                    .describeConfigs(List.of(resource))
                    .all()
                    .get()
                    .get(resource)
                    .get("message.timestamp.type")
                    .value())
            .isEqualTo("LogAppendTime");
      }
      for (int i = 0; i < 8; i++) {
        pipeline.sendRaw(
            1, null, pipeline.wire.encodeEvent(instant("r" + i, "acme", SECOND * 1_000_000_000)));
      }
      pipeline.flush();
      TopicPartition events = new TopicPartition(topics.events(), 1);
      assertThat(
              admin
                  .listOffsets(Map.of(events, OffsetSpec.maxTimestamp()))
                  .partitionResult(events)
                  .get()
                  .timestamp())
          .isCloseTo(System.currentTimeMillis(), within(600_000L));
      admin.deleteRecords(Map.of(events, RecordsToDelete.beforeOffset(5))).all().get();

      pipeline.start();

      pipeline.await(
          () -> {
            assertThat(pipeline.out.count(Count.OK)).isEqualTo(3);
            assertThat(pipeline.out.sum(Progress::expired)).isEqualTo(5);
            assertThat(pipeline.out.deadLetters)
                .singleElement()
                .returns(Fault.EXPIRED, DeadLetter::fault)
                .extracting(DeadLetter::reason)
                .asString()
                .contains("deleted 5 records");
          });
    }
  }
}
