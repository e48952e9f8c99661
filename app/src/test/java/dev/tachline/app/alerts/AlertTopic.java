package dev.tachline.app.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.app.TestBroker;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.event.Micros;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.sinks.notify.Notifier;
import dev.tachline.topics.TopicSetup;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** An alerts topic on the shared broker that a test writes to, and notifiers that read it. */
public final class AlertTopic implements AutoCloseable {
  private final Map<String, String> kafka = TestBroker.shared().clientSettings();
  private final Topics topics = TestBroker.shared().freshTopics();
  private final WireFormat wire = WireFormat.connect(LocalSchemaRegistry.inMemory(), topics);
  private final KafkaProducer<byte[], byte[]> producer;

  public AlertTopic() {
    TopicSetup.ensure(TestBroker.shared().admin(), topics, 1, null);
    producer =
        new KafkaProducer<>(
            Map.<String, Object>copyOf(kafka),
            new ByteArraySerializer(),
            new ByteArraySerializer());
  }

  /** A page about a node, which fired a minute ago. */
  public static Alert firing(String node) {
    return new Alert(
        "hung_requests-" + node,
        Alert.Kind.HUNG_REQUESTS,
        Alert.Severity.PAGE,
        Subject.lane("llama", node),
        Micros.of(Instant.now().minusSeconds(60)),
        null,
        Facts.of(
                "Requests hang on " + node + ".",
                Map.of("hung_requests", 7.0),
                Map.of("acme", 5L, "globex", 2L))
            .because("slow_decode", "On node " + node + "."));
  }

  public static Alert resolved(Alert alert) {
    return new Alert(
        alert.id(),
        alert.kind(),
        alert.severity(),
        alert.subject(),
        alert.startedMicros(),
        new Alert.Resolution(Micros.of(Instant.now()), false),
        alert.facts());
  }

  public void publish(Alert... alerts) throws InterruptedException, ExecutionException {
    for (Alert alert : alerts) {
      publish(alert.id(), wire.alerts().encode(alert));
    }
  }

  void publish(String key, byte[] value) throws InterruptedException, ExecutionException {
    producer.send(new ProducerRecord<>(topics.alerts(), key.getBytes(UTF_8), value)).get();
  }

  /** Starts one with this {@code alerts} section. It reminds Alertmanager every second. */
  public Notifier notifier(String section) {
    return Notifier.start(
        Configured.from("alerts: " + section).alerts().receivers(),
        Duration.ofSeconds(1),
        kafka,
        topics,
        wire,
        new SimpleMeterRegistry());
  }

  Alerting alerting() {
    return new Alerting(List.of(), kafka, topics, wire, new SimpleMeterRegistry());
  }

  void report(Report report) throws InterruptedException, ExecutionException {
    producer.send(new ProducerRecord<>(topics.reports(), report.encode())).get();
  }

  String name() {
    return topics.alerts();
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
