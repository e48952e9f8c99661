package dev.tachline.app.sink;

import static org.awaitility.Awaitility.await;

import dev.tachline.app.TestBroker;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowKey.Scope;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The output topics of one test, written as the topology writes them: in transactions. */
final class OutputTopics implements AutoCloseable {
  static final int PARTITIONS = 2;
  private static final long START_MICROS = 1_772_445_600_000_000L;

  final Topics topics;
  final WireFormat wire;
  final Admin admin;
  private final KafkaProducer<byte[], byte[]> producer;
  private int written;

  OutputTopics(Map<String, String> kafka, Topics topics) {
    this.topics = topics;
    wire = WireFormat.connect(LocalSchemaRegistry.inMemory(), topics);
    admin = Admin.create(Map.<String, Object>copyOf(kafka));
    create(
        topics.requests(),
        topics.lateStages(),
        topics.windows(),
        topics.deadLetters(),
        topics.progress());

    Map<String, Object> settings = new HashMap<>(kafka);
    settings.put("transactional.id", topics.prefix());
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    producer.initTransactions();
  }

  /** Also waits out a deletion of the same name. */
  void create(String... names) {
    List<NewTopic> wanted =
        Arrays.stream(names).map(name -> new NewTopic(name, PARTITIONS, (short) 1)).toList();
    await().ignoreExceptions().untilAsserted(() -> admin.createTopics(wanted).all().get());
    TestBroker.awaitLeaders(admin, wanted);
  }

  /** Commits that many requests, each with a window part. */
  void commit(int requests) {
    transaction(() -> send(requests));
  }

  void abort(int requests) {
    producer.beginTransaction();
    send(requests);
    producer.flush();
    producer.abortTransaction();
  }

  void transaction(Runnable sends) {
    producer.beginTransaction();
    sends.run();
    producer.commitTransaction();
  }

  void send(String topic, int partition, byte[] value) {
    // A failed send fails the commit.
    var unused = producer.send(new ProducerRecord<>(topic, partition, null, value));
  }

  static RequestRecord request(String id, Status status, int revision) {
    return new RequestRecord(
        id,
        revision,
        new Identity("llama", "acme", null, null, Map.of(), null, null),
        status,
        null,
        null,
        START_MICROS,
        START_MICROS + 700_000,
        START_MICROS,
        new Flags(false, false, false),
        new TokenCounts(900, 0, 0, 3, 0),
        null,
        3,
        null,
        new Latency(250_000L, 700_000L, 225_000.0, 20_000L, 430_000L, null),
        Map.of(),
        List.of(new ChunkRun(0, START_MICROS + 250_000, new long[] {20_000, 430_000}, null)),
        new Judgement("default", Verdict.BAD, List.of()),
        Charge.UNPRICED);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    admin.close(Duration.ZERO);
  }

  private void send(int requests) {
    long endMicros = START_MICROS + 10_000_000;
    WindowKey window =
        new WindowKey(
            START_MICROS,
            endMicros,
            Scope.TENANT,
            "llama",
            "acme",
            null,
            null,
            Map.of(),
            "default");
    for (int i = 0; i < requests; i++) {
      String id = "r" + written;
      int partition = written++ % PARTITIONS;
      RequestRecord request = request(id, Status.OK, 0);
      Summary summary = new Summary();
      summary.add(request);
      send(topics.requests(), partition, wire.requests().encode(request));
      send(
          topics.windows(),
          partition,
          wire.windows().encode(new WindowPart(id, true, window, summary)));
    }
  }
}
