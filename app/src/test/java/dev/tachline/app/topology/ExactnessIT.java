package dev.tachline.app.topology;

import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestPipeline.nowMicros;
import static dev.tachline.app.topology.TestPipeline.quick;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TestBroker;
import dev.tachline.app.oracle.Oracle;
import dev.tachline.app.oracle.Truth;
import dev.tachline.app.oracle.UnrulyFleet;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.window.UsagePart;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import dev.tachline.schemas.wire.RecordSchema;
import dev.tachline.streams.Pipeline;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Every event is accounted for once, whatever happens on the way. */
@Execution(ExecutionMode.CONCURRENT)
class ExactnessIT {
  @TempDir Path dir;

  @Test
  void anUnrulyStreamSurvivesWrongPartitionsAndMovingToAnotherInstance() {
    UnrulyFleet fleet = new UnrulyFleet(7, 600);
    List<Event> events = fleet.events();
    // Ends with a hole time out at the first silence, so those requests are sent last, in one go.
    Set<String> holed =
        fleet.requests().stream()
            .filter(request -> request.hole() >= 0)
            .map(Truth::id)
            .collect(Collectors.toSet());
    List<Event> pieces =
        events.stream()
            .filter(event -> !(event instanceof Event.End) && !holed.contains(event.requestId()))
            .toList();
    List<Event> rest =
        events.stream()
            .filter(event -> event instanceof Event.End || holed.contains(event.requestId()))
            .toList();
    Random random = new Random(7);
    try (TestPipeline pipeline = new TestPipeline(quick(Oracle.POLICY, 5, 5), dir)) {
      Consumer<List<Event>> scatter =
          some -> {
            some.forEach(
                event ->
                    pipeline.sendRaw(
                        random.nextInt(TestPipeline.PARTITIONS),
                        null,
                        pipeline.wire.encodeEvent(event)));
            pipeline.flush();
          };
      int third = pieces.size() / 3;
      pipeline.start();
      scatter.accept(pieces.subList(0, third));
      pipeline.await(() -> assertThat(pipeline.out.tally().read()).isEqualTo(third));

      Pipeline second = pipeline.start("second", pipeline.registry);
      int sent = third;
      for (; sent < 2 * third; sent += 50) {
        scatter.accept(pieces.subList(sent, sent + 50));
      }
      pipeline.await(() -> assertThat(second.isRunning()).isTrue());
      scatter.accept(pieces.subList(sent, pieces.size()));
      pipeline.stop("first");
      scatter.accept(rest);

      pipeline.await(() -> pipeline.out.assertAgreesWith(fleet.requests(), events.size()));
      assertThat(pipeline.out.sum(Progress::rerouted)).isGreaterThan(events.size() / 2);
    }
  }

  @Test
  void aLateEndRevisesTheLostRecordAndALatePieceIsRejected() {
    try (TestPipeline pipeline = new TestPipeline(quick(Oracle.POLICY, 2, 2), dir)) {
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
    try (TestPipeline pipeline = new TestPipeline(quick(Policy.DEFAULT, 600, 30), dir)) {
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
  void forgottenOffsetsCountNothingAgain() {
    try (TestPipeline pipeline = new TestPipeline(quick(Policy.DEFAULT, 600, 30), dir)) {
      pipeline.sendRaw(0, null, "not an event".getBytes(UTF_8));
      pipeline.send(instant("before", "acme", nowMicros()));
      pipeline.start();
      pipeline.await(() -> assertThat(pipeline.out.count(Count.OK)).isEqualTo(1));
      pipeline.stop("first");
      List<String> group = List.of(pipeline.topics.prefix() + ".internal.streams");
      pipeline.await(
          () ->
              assertThat(TestBroker.shared().admin().deleteConsumerGroups(group).all())
                  .succeedsWithin(Duration.ofSeconds(30)));

      pipeline.start();
      pipeline.send(instant("after", "later", nowMicros()));

      pipeline.await(() -> assertThat(pipeline.out.windowsOf("later")).hasSize(1));
      pipeline.awaitClock(0);
      assertThat(pipeline.out.count(Count.OK)).isEqualTo(2);
      assertThat(pipeline.out.tally()).isEqualTo(new Tally(2, 0, 1));
    }
  }

  @Test
  void aRegistryOutageIsAWait() {
    AtomicBoolean down = new AtomicBoolean(true);
    AtomicInteger refusals = new AtomicInteger();
    try (TestPipeline pipeline = new TestPipeline(quick(Policy.DEFAULT, 600, 30), dir)) {
      // A sender's own copy of the schema, which the pipeline has to look up.
      int id =
          pipeline.registry.register(
              "theirs",
              RecordSchema.EVENT
                  .text()
                  .replaceFirst("\"name\": \"Event\"", "\"name\": \"Theirs\""));
      byte[] value = pipeline.wire.encodeEvent(instant("r", "acme", nowMicros()));
      pipeline.sendRaw(0, null, ByteBuffer.wrap(value).putInt(1, id).array());
      pipeline.start(
          "first",
          new SchemaRegistry() {
            @Override
            public int register(String subject, String schema) {
              return pipeline.registry.register(subject, schema);
            }

            @Override
            public Optional<SchemaText> findById(int wanted) {
              if (down.get()) {
                refusals.incrementAndGet();
                throw new RegistryUnavailableException("The registry is away.");
              }
              return pipeline.registry.findById(wanted);
            }

            @Override
            public Optional<SchemaText> findByGuid(UUID guid) {
              return pipeline.registry.findByGuid(guid);
            }
          });
      pipeline.await(() -> assertThat(refusals).hasValueGreaterThan(2));

      down.set(false);

      pipeline.await(() -> assertThat(pipeline.out.tally()).isEqualTo(new Tally(1, 0, 0)));
    }
  }

  @Test
  void aMillionChunkAnswerIsLostRestoredAndRevisedWithNoLargeRecord() {
    long[] gaps = new Random(1).longs(9999, 0, 100_000).toArray();
    long batchMicros = Arrays.stream(gaps).sum() + 1;
    long begin = nowMicros() - 101 * batchMicros;
    try (TestPipeline pipeline = new TestPipeline(quick(Policy.DEFAULT, 3, 3), dir)) {
      pipeline.send(start("long", begin));
      for (int batch = 0; batch < 100; batch++) {
        pipeline.send(
            new Event.Tokens("long", begin + batch * batchMicros, batch * 10_000, gaps, null));
      }
      pipeline.start();
      pipeline.await(() -> assertThat(pipeline.out.count(Count.LOST)).isEqualTo(1));
      pipeline.stop("first");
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
