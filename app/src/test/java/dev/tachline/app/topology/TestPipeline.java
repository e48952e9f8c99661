package dev.tachline.app.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TestBroker;
import dev.tachline.app.oracle.Published;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.streams.Pipeline;
import dev.tachline.streams.PipelineSettings;
import dev.tachline.topics.TopicSetup;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** A topology on a real broker under a prefix of its own, with a way in and all that comes out. */
final class TestPipeline implements AutoCloseable {
  static final int PARTITIONS = 3;

  final Topics topics;
  final Published out = new Published();
  final LocalSchemaRegistry registry = LocalSchemaRegistry.inMemory();
  final WireFormat wire;
  final List<Alert> alerts = new ArrayList<>();
  AlertRules rules = AlertRules.DEFAULT;

  private final Map<String, String> kafka;
  private final Policy policy;
  private final Path dir;
  private final Map<String, Pipeline> instances = new HashMap<>();
  private final Producer<byte[], byte[]> producer;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private int largestRecordBytes;

  TestPipeline(Policy policy, Path dir) {
    this(TestBroker.shared().clientSettings(), TestBroker.shared().freshTopics(), policy, dir);
  }

  TestPipeline(Map<String, String> kafka, Topics topics, Policy policy, Path dir) {
    this.kafka = kafka;
    this.topics = topics;
    this.policy = policy;
    this.dir = dir;
    Map<String, Object> settings = new HashMap<>(kafka);
    try (Admin admin = Admin.create(settings)) {
      TopicSetup.ensure(admin, topics, PARTITIONS, null);
      settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 8 << 20);
      settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
      producer =
          new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }
    wire = WireFormat.connect(registry, topics);
    Map<String, Object> reading = new HashMap<>(kafka);
    reading.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    reading.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    consumer =
        new KafkaConsumer<>(reading, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    List<TopicPartition> outputs =
        new ArrayList<>(
            List.of(
                new TopicPartition(topics.alerts(), 0),
                new TopicPartition(topics.deadLetters(), 0),
                new TopicPartition(topics.progress(), 0)));
    for (String topic : List.of(topics.requests(), topics.windows(), topics.usage())) {
      IntStream.range(0, PARTITIONS)
          .forEach(partition -> outputs.add(new TopicPartition(topic, partition)));
    }
    consumer.assign(outputs);
  }

  /** The base policy with one-second windows, and these timeouts in seconds. */
  static Policy quick(Policy base, int lost, int incomplete) {
    Timeouts timeouts =
        new Timeouts(Duration.ofSeconds(lost), Duration.ofSeconds(incomplete), Duration.ofDays(1));
    return new Policy(base.labels(), base.slos(), base.prices(), timeouts, Duration.ofSeconds(1));
  }

  static long nowMicros() {
    return Micros.of(Instant.now());
  }

  void start() {
    start("first", registry);
  }

  Pipeline start(String instance, SchemaRegistry through) {
    Map<String, String> streams =
        Map.of(
            "num.stream.threads",
            "1",
            "session.timeout.ms",
            "6000",
            "heartbeat.interval.ms",
            "500");
    Pipeline pipeline =
        Pipeline.start(
            new PipelineSettings(policy, rules, topics, kafka, streams, dir.resolve(instance)),
            through,
            new SimpleMeterRegistry());
    instances.put(instance, pipeline);
    return pipeline;
  }

  void stop(String instance) {
    instances.remove(instance).close();
  }

  void send(Event... events) {
    for (Event event : events) {
      sendRaw(null, event.requestId().getBytes(UTF_8), wire.encodeEvent(event));
    }
    flush();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A send that fails shows in the tally.
  void sendRaw(Integer partition, byte[] key, byte[] value, Header... headers) {
    // A producer's own timestamp must not matter.
    producer.send(
        new ProducerRecord<>(topics.events(), partition, 1L, key, value, List.of(headers)));
  }

  void flush() {
    producer.flush();
  }

  /** Reads the output until the assertions hold. */
  void await(ThrowingRunnable assertions) {
    Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(100))
        .atMost(Duration.ofMinutes(2))
        .failFast(() -> instances.values().forEach(pipeline -> pipeline.stopped().getNow(null)))
        .untilAsserted(
            () -> {
              while (poll()) {}
              assertions.run();
            });
  }

  /** Waits until the pipeline's clock is this many seconds past the present. */
  void awaitClock(int seconds) {
    long until = nowMicros() + seconds * 1_000_000L;
    await(
        () -> {
          assertThat(out.progress).hasSize(PARTITIONS);
          assertThat(out.clockMicros()).isGreaterThan(until);
        });
  }

  /** Waits until every events partition has a record from after a time, read or not. */
  void awaitHeartbeatAfter(long micros) {
    Map<TopicPartition, Long> since =
        IntStream.range(0, PARTITIONS)
            .boxed()
            .collect(
                Collectors.toMap(
                    partition -> new TopicPartition(topics.events(), partition),
                    partition -> micros / 1000));
    await(() -> assertThat(consumer.offsetsForTimes(since).values()).doesNotContainNull());
  }

  int largestRecordBytes() {
    return largestRecordBytes;
  }

  private boolean poll() {
    boolean any = false;
    for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(20))) {
      any = true;
      assertThat(record.headers()).isEmpty();
      largestRecordBytes = Math.max(largestRecordBytes, record.value().length);
      String topic = record.topic();
      if (topic.equals(topics.requests())) {
        out.requests.add(wire.requests().decode(record.value()));
      } else if (topic.equals(topics.windows())) {
        out.windows.add(wire.windows().decode(record.value()));
      } else if (topic.equals(topics.usage())) {
        out.usage.add(wire.usage().decode(record.value()));
      } else if (topic.equals(topics.alerts())) {
        alerts.add(wire.alerts().decode(record.value()));
      } else if (topic.equals(topics.deadLetters())) {
        out.deadLetters.add(wire.deadLetters().decode(record.value()));
      } else {
        Progress progress = wire.progress().decode(record.value());
        out.progress.put(progress.partition(), progress);
      }
    }
    return any;
  }

  @Override
  public void close() {
    instances.values().forEach(Pipeline::close);
    producer.close(Duration.ZERO);
    consumer.close();
  }
}
