package dev.tachline.app.topology;

import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.window.UsagePart;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;

/** Every event is accounted for once, however late, bad or large. */
public abstract class ExactnessContract extends EngineContract {

  @Test
  void aLateEndRevisesTheLostRecordAndALatePieceIsRejected() {
    try (TestEngine pipeline = engine(quick(2, 2))) {
      long begin = nowMicros();
      pipeline.send(
          start("slow", begin),
          chunk("slow", 0, begin + 5),
          start("holed", begin),
          end("holed", 1, begin + 9));
      pipeline.start();
      pipeline.await(
          () ->
              assertThat(Stream.of(Count.LOST, Count.INCOMPLETE).map(pipeline.out::count))
                  .containsExactly(1L, 1L));

      pipeline.send(end("slow", 1, begin + 9), chunk("holed", 0, begin + 5), start("holed", begin));

      pipeline.await(
          () -> {
            assertThat(Stream.of(Count.LOST, Count.OK, Count.INPUT_TOKENS).map(pipeline.out::count))
                .containsExactly(0L, 2L, 2000L);
            assertThat(pipeline.out.tally()).isEqualTo(new Tally(5, 1, 1));
            assertThat(pipeline.out.usage)
                .filteredOn(part -> part.key().status() == Status.LOST)
                .extracting(UsagePart::requests)
                .containsExactly(1L, -1L);
            assertThat(pipeline.out.requests)
                .filteredOn(record -> record.revision() == 1)
                .singleElement()
                .returns(new BigDecimal("0.0014044"), RequestRecord::cost);
            assertThat(pipeline.out.deadLetters)
                .singleElement()
                .returns(Fault.TOO_LATE, DeadLetter::fault);
          });
    }
  }

  @Test
  void badRecordsAreKeptAndStopNothing() {
    byte[] garbage = {(byte) 0xff, 1, 2};
    byte[] unknownSchema = {0, 0, 0, 99, 99, 2};
    byte[] huge = "x".repeat(3_000_000).getBytes(UTF_8);
    try (TestEngine pipeline = engine(quick(600, 30))) {
      byte[] good = pipeline.wire.encodeEvent(instant("good", "acme", nowMicros()));
      byte[] cut = Arrays.copyOf(good, good.length - 3);
      Stream.of(garbage, unknownSchema, cut, huge, null)
          .forEach(value -> pipeline.sendRaw(0, null, value));
      pipeline.sendRaw(
          0,
          null,
          Arrays.copyOfRange(good, 5, good.length),
          new RecordHeader("__value_schema_id", Arrays.copyOf(good, 5)));
      pipeline.start();

      pipeline.await(
          () -> {
            assertThat(pipeline.out.tally()).isEqualTo(new Tally(1, 0, 5));
            assertThat(pipeline.out.count(Count.OK)).isEqualTo(1);
            assertThat(pipeline.out.deadLetters)
                .extracting(DeadLetter::payload)
                .containsExactly(
                    garbage,
                    unknownSchema,
                    cut,
                    Arrays.copyOf(huge, DeadLetter.MAX_PAYLOAD_BYTES),
                    new byte[0]);
          });
      assertThat(pipeline.out.deadLetters.get(3).payloadBytes()).isEqualTo(huge.length);
    }
  }

  @Test
  void aMillionChunkAnswerIsLostRestoredAndRevisedWithNoLargeRecord() {
    long[] gaps = new Random(1).longs(9999, 0, 100_000).toArray();
    long batchMicros = Arrays.stream(gaps).sum() + 1;
    long begin = nowMicros() - 101 * batchMicros;
    try (TestEngine pipeline = engine(quick(3, 3))) {
      pipeline.send(start("long", begin));
      for (int batch = 0; batch < 100; batch++) {
        pipeline.send(
            new Event.Tokens("long", begin + batch * batchMicros, batch * 10_000, gaps, null));
      }
      pipeline.start();
      pipeline.await(() -> assertThat(pipeline.out.count(Count.LOST)).isEqualTo(1));
      pipeline.stop();
      pipeline.start();

      pipeline.send(end("long", 1_000_000, begin + 100 * batchMicros));

      pipeline.await(
          () ->
              assertThat(pipeline.out.summary("none").at("/groups/0/latency_ms/itl/count").asLong())
                  .isEqualTo(999_999));
      assertThat(pipeline.largestRecordBytes()).isLessThan(512 * 1024);
    }
  }
}
