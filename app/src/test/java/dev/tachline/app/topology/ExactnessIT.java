package dev.tachline.app.topology;

import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.TestPipeline.nowMicros;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TestBroker;
import dev.tachline.app.oracle.Oracle;
import dev.tachline.app.oracle.Truth;
import dev.tachline.app.oracle.UnrulyFleet;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Tally;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.summary.Count;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import dev.tachline.schemas.wire.RecordSchema;
import dev.tachline.streams.Pipeline;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** Every event is accounted for once, whatever happens on the way. */
class ExactnessIT extends ExactnessContract {
  @Override
  protected TestEngine engine(String yaml) {
    return TestPipeline.configured(yaml, dir);
  }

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
    try (TestPipeline pipeline = new TestPipeline(TestPipeline.quick(Oracle.POLICY, 5, 5), dir)) {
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
  void forgottenOffsetsCountNothingAgain() {
    try (TestPipeline pipeline =
        new TestPipeline(TestPipeline.quick(Policy.DEFAULT, 600, 30), dir)) {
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
  void whatAnotherEngineReadIsNotReportedAsExpired() throws Exception {
    try (TestPipeline pipeline =
        new TestPipeline(TestPipeline.quick(Policy.DEFAULT, 600, 30), dir)) {
      for (int i = 0; i < 8; i++) {
        pipeline.sendRaw(1, null, pipeline.wire.encodeEvent(instant("r" + i, "acme", nowMicros())));
      }
      pipeline.flush();
      TopicPartition events = new TopicPartition(pipeline.topics.events(), 1);
      Admin admin = TestBroker.shared().admin();
      String group = pipeline.topics.prefix() + ".internal.streams";
      admin.alterConsumerGroupOffsets(group, Map.of(events, new OffsetAndMetadata(6))).all().get();
      admin.deleteRecords(Map.of(events, RecordsToDelete.beforeOffset(5))).all().get();

      pipeline.start();

      pipeline.await(() -> assertThat(pipeline.out.tally()).isEqualTo(new Tally(2, 0, 0)));
      assertThat(pipeline.out.sum(Progress::expired)).isZero();
      assertThat(pipeline.out.deadLetters).isEmpty();
    }
  }

  @Test
  void aRegistryOutageIsAWait() {
    AtomicBoolean down = new AtomicBoolean(true);
    AtomicInteger refusals = new AtomicInteger();
    try (TestPipeline pipeline =
        new TestPipeline(TestPipeline.quick(Policy.DEFAULT, 600, 30), dir)) {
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
}
