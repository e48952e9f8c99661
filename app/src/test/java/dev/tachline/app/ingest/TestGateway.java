package dev.tachline.app.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.TestBroker;
import dev.tachline.app.registry.RegistryRoutes;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.SpanRules;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.schemas.EventHeaders;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The ingest and registry routes on a free port, before an events topic of their own. */
public final class TestGateway implements AutoCloseable {
  public static final int PARTITIONS = 3;

  private final Vertx vertx = Vertx.vertx();
  private final Router router = Router.router(vertx);
  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final Topics topics = TestBroker.shared().freshTopics();
  private final WireFormat wire;
  private final EventPublisher publisher;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final int port;

  public TestGateway() throws Exception {
    this(Map.of(), 72 << 20);
  }

  TestGateway(Map<String, String> producerOverrides, int budgetBytes) throws Exception {
    TestBroker broker = TestBroker.shared();
    List<NewTopic> events = List.of(new NewTopic(topics.events(), PARTITIONS, (short) 1));
    broker.admin().createTopics(events).all().get();
    TestBroker.awaitLeaders(broker.admin(), events);
    LocalSchemaRegistry registry = LocalSchemaRegistry.inMemory();
    wire = WireFormat.connect(registry, topics);
    Map<String, String> kafka = new HashMap<>(broker.clientSettings());
    kafka.putAll(producerOverrides);
    publisher = EventPublisher.open(kafka, topics, wire);
    Map<String, Object> reading = new HashMap<>(broker.clientSettings());
    reading.put("fetch.max.wait.ms", 20);
    reading.put("auto.offset.reset", "earliest");
    consumer =
        new KafkaConsumer<>(reading, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.assign(
        IntStream.range(0, PARTITIONS)
            .mapToObj(number -> new TopicPartition(topics.events(), number))
            .toList());
    IngestRoute.mount(router, vertx, publisher, SpanRules.DEFAULT, meters, budgetBytes);
    RegistryRoutes.mount(router, registry);
    port =
        vertx
            .createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
            .requestHandler(router)
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  public Router router() {
    return router;
  }

  public Topics topics() {
    return topics;
  }

  /** Everything that the topic has taken since the last call. */
  public List<ConsumerRecord<byte[], byte[]>> drain() {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(1))
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> {
              consumer.poll(Duration.ofMillis(20)).forEach(records::add);
              return ends.entrySet().stream()
                  .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
            });
    return records;
  }

  public List<Event> events(List<ConsumerRecord<byte[], byte[]>> records) {
    return records.stream()
        .filter(record -> header(record, EventHeaders.FAULT) == null)
        .map(record -> wire.decodeEvent(record.value(), null))
        .toList();
  }

  public static List<ConsumerRecord<byte[], byte[]>> rejections(
      List<ConsumerRecord<byte[], byte[]>> records) {
    return records.stream().filter(record -> header(record, EventHeaders.FAULT) != null).toList();
  }

  public static String header(ConsumerRecord<byte[], byte[]> record, String name) {
    var header = record.headers().lastHeader(name);
    return header == null ? null : new String(header.value(), UTF_8);
  }

  /** A valid event, as a line. */
  public static String line(String id) {
    return "{\"type\":\"request\",\"request_id\":\""
        + id
        + "\",\"time\":1772445600,\"model\":\"m\"}\n";
  }

  /** A request that no Kafka record can hold, with any further fields. */
  public static String millionChunks(String fields) {
    return line("long").replace("}", fields + ",\"gaps_us\":[" + "20000,".repeat(999_998) + "1]}");
  }

  int port() {
    return port;
  }

  double bufferedBytes() {
    return meters.get("tachline.ingest.buffered").gauge().value();
  }

  @Override
  public void close() {
    vertx.close().await();
    publisher.close();
    consumer.close();
  }
}
