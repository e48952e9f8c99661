package dev.tachline.app.topology;

import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TestBroker;
import dev.tachline.app.access.Outcome;
import dev.tachline.app.oracle.Oracle;
import dev.tachline.app.oracle.Published;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Tally;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowPart;
import dev.tachline.streams.Pipeline;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The procedure of docs/partitions.md. Every request has 1,000 input and 2 output tokens. */
@Tag("slow")
class AddedPartitionsIT {
  private static final int EACH = 40;

  /** At 1.40 and 4.40 a million. */
  private static final BigDecimal COST = new BigDecimal("0.0014088");

  private final long begin = nowMicros();
  @TempDir Path dir;
  private TestPipeline pipeline;
  private Published out;

  @BeforeEach
  void open() {
    pipeline = new TestPipeline(TestPipeline.quick(Oracle.POLICY, 1, 600), dir);
    pipeline.standbys = 1;
    out = pipeline.out;
  }

  @AfterEach
  void close() {
    pipeline.close();
  }

  @Test
  void nothingIsLostOrDoubledByGrowingTwiceUnderLoad() throws Exception {
    send("revised-early", this::firstHalf);
    send("revised-late", this::firstHalf);
    pipeline.start();
    pipeline.await(() -> assertThat(out.count(Count.LOST)).isEqualTo(2 * EACH));
    pipeline.stop();
    pipeline.policy = TestPipeline.quick(Oracle.POLICY, 600, 600);

    int steady;
    try (SteadySender sender = new SteadySender(pipeline)) {
      send("closed", this::whole);
      send("open", this::firstHalf);
      send("on-its-way", this::firstHalf);
      pipeline.start();
      Pipeline second = pipeline.start("second", pipeline.registry);
      pipeline.await(() -> assertThat(second.isRunning()).isTrue());
      awaitClockOf(3);

      alterByHand(5);
      sender.spreadOver(5);
      send("revised-early", this::secondHalf);
      awaitClockOf(5);
      pipeline.await(() -> assertThat(out.count(Count.LOST)).isEqualTo(EACH));

      pipeline.stop("second");
      pipeline.stop("first");
      leaveReroutedEventsUnread(5);
      Outcome grown = growTo(8);
      assertThat(grown.exitCode()).isZero();
      assertThat(grown.out()).containsPattern("\\.requests .* yes, with 3 partitions");
      sender.spreadOver(8);
      leaveAMoveHalfDone(8);
      pipeline.start();
      send("open", this::secondHalf);
      send("revised-late", this::secondHalf);
      send("revised-early", this::whole);
      send("closed", this::whole);
      awaitClockOf(8);
      steady = sender.finish();
    }

    long requests = steady + 5L * EACH;
    pipeline.await(() -> assertTotals(requests, new Tally(4 * requests, 8 * EACH, 0)));
    assertThat(out.requests).hasSize((int) requests + 2 * EACH);
    assertThat(out.requests)
        .filteredOn(record -> record.revision() > 0)
        .extracting(RequestRecord::requestId)
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(ids("revised-early"), ids("revised-late")).toList());
    assertThat(out.windows).extracting(WindowPart::id).doesNotHaveDuplicates();
    assertThat(out.usage).extracting(UsagePart::id).doesNotHaveDuplicates();
    assertThat(out.progress.values()).allMatch(each -> each.events().accepted() > 0);
  }

  private void assertTotals(long requests, Tally events) {
    assertThat(out.tally()).isEqualTo(events);
    assertThat(out.sum(Progress::openRequests)).isZero();
    assertThat(Stream.of(Count.ARRIVALS, Count.OK, Count.LOST, Count.INCOMPLETE).map(out::count))
        .containsExactly(requests, requests, 0L, 0L);
    assertThat(out.summary("none").at("/groups/0/latency_ms/itl/count").asLong())
        .isEqualTo(requests);
    assertThat(out.usage.stream().mapToLong(UsagePart::requests).sum()).isEqualTo(requests);
    assertThat(
            out.usage.stream()
                .map(UsagePart::cost)
                .filter(Objects::nonNull)
                .reduce(BigDecimal.ZERO, BigDecimal::add))
        .isEqualByComparingTo(COST.multiply(BigDecimal.valueOf(requests)));
  }

  private void awaitClockOf(int partitions) {
    long now = nowMicros();
    pipeline.await(
        () -> {
          assertThat(out.progress).hasSize(partitions);
          assertThat(out.clockMicros()).isGreaterThan(now);
        });
  }

  private void alterByHand(int partitions) throws Exception {
    Admin admin = TestBroker.shared().admin();
    String events = pipeline.topics.events();
    admin.createPartitions(Map.of(events, NewPartitions.increaseTo(partitions))).all().get();
    TestBroker.awaitLeaders(admin, List.of(new NewTopic(events, partitions, (short) 1)));
  }

  private Outcome growTo(int partitions) throws IOException {
    String yaml = "kafka: {topic_prefix: " + pipeline.topics.prefix() + "}";
    return Outcome.of(
        "topics",
        "--config=" + Files.writeString(dir.resolve("tachline.yaml"), yaml),
        "--kafka=" + TestBroker.shared().bootstrapServers(),
        "--grow-to=" + partitions);
  }

  /** As a join leaves them that has passed them on just before the stop. */
  private void leaveReroutedEventsUnread(int partitions) throws Exception {
    try (Producer<byte[], byte[]> producer = producer(Map.of())) {
      for (Event event : ids("on-its-way").flatMap(this::secondHalf).toList()) {
        byte[] id = event.requestId().getBytes(UTF_8);
        byte[] value =
            new Delivery(0, 0, nowMicros(), pipeline.wire.encodeEvent(event), null).encode();
        int home = Utils.toPositive(Utils.murmur2(id)) % partitions;
        producer.send(new ProducerRecord<>(pipeline.topics.rerouted(), home, id, value)).get();
      }
    }
  }

  /** As a process leaves it that is killed in its last transaction. */
  private void leaveAMoveHalfDone(int partitions) throws Exception {
    String group = pipeline.topics.group();
    Producer<byte[], byte[]> killed = producer(Map.of("transactional.id", group + "-growth"));
    killed.initTransactions();
    killed.beginTransaction();
    for (int partition = 0; partition < partitions; partition++) {
      byte[] junk = new byte[Long.BYTES];
      killed
          .send(new ProducerRecord<>(group + "-join-journal-changelog", partition, junk, junk))
          .get();
    }
    killed.close(Duration.ZERO);
  }

  private static Producer<byte[], byte[]> producer(Map<String, String> more) {
    Map<String, Object> settings = new HashMap<>(TestBroker.shared().clientSettings());
    settings.putAll(more);
    return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  private void send(String kind, Function<String, Stream<Event>> events) {
    pipeline.send(ids(kind).flatMap(events).toArray(Event[]::new));
  }

  private static Stream<String> ids(String kind) {
    return IntStream.range(0, EACH).mapToObj(number -> kind + "-" + number);
  }

  private Stream<Event> firstHalf(String id) {
    return Stream.of(start(id, begin), chunk(id, 0, begin + 10));
  }

  private Stream<Event> secondHalf(String id) {
    return Stream.of(chunk(id, 1, begin + 20), end(id, 2, begin + 20));
  }

  private Stream<Event> whole(String id) {
    return Stream.concat(firstHalf(id), secondHalf(id));
  }
}
