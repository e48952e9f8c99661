package dev.tachline.gateway.publish;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.json.EventJson;
import dev.tachline.schemas.wire.WireFormat;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A producer for the events topic, which any number of threads may share. */
public final class EventPublisher implements AutoCloseable {
  /** Leaves room for the key and headers inside Kafka's default of 1 MiB. */
  private static final int MAX_VALUE_BYTES = 960 * 1024;

  private static final int REQUEST_TIMEOUT_MILLIS = 5000;
  private static final int LINGER_MILLIS = 5;

  private final Producer<byte[], byte[]> producer;
  private final String topic;
  private final Function<Event, byte[]> encoder;
  private final Duration patience;

  private EventPublisher(
      Map<String, String> kafka, Topics topics, Function<Event, byte[]> encoder) {
    Map<String, Object> settings = settings(kafka);
    this.topic = topics.events();
    this.encoder = encoder;
    this.patience =
        Duration.ofMillis(millis(settings, ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG) + 1000L);
    this.producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Writes Avro. */
  public static EventPublisher open(Map<String, String> kafka, Topics topics, WireFormat wire) {
    return new EventPublisher(kafka, topics, wire::encodeEvent);
  }

  /** Writes plain JSON, which needs no registry. */
  public static EventPublisher openForJson(Map<String, String> kafka, Topics topics) {
    return new EventPublisher(kafka, topics, EventJson::write);
  }

  /** Begins a set of records whose fate is awaited together. */
  public Delivery begin() {
    return new Delivery(this, producer, topic, patience);
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(2));
  }

  /** The event as one Kafka value, or as several when one cannot hold it. */
  List<byte[]> values(Event event, long nowMicros) {
    byte[] whole = encoder.apply(event);
    if (whole.length <= MAX_VALUE_BYTES) {
      return List.of(whole);
    }
    try {
      return EventPieces.of(event, nowMicros).stream().map(encoder).toList();
    } catch (InvalidEventException e) {
      throw new InvalidEventException(
          Fault.TOO_LARGE,
          "The event takes "
              + whole.length
              + " bytes, over the "
              + MAX_VALUE_BYTES
              + " of one Kafka record, and cannot be split: "
              + e.reason());
    }
  }

  private static Map<String, Object> settings(Map<String, String> kafka) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
    settings.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, LINGER_MILLIS);
    // A sender should hear of an outage in seconds, and keep its events, not wait for minutes.
    settings.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, REQUEST_TIMEOUT_MILLIS);
    settings.putIfAbsent(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, REQUEST_TIMEOUT_MILLIS);
    settings.putIfAbsent(
        ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
        millis(settings, ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG)
            + millis(settings, ProducerConfig.LINGER_MS_CONFIG)
            + 3000);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
    // The pipeline expects each request where the default partitioner puts its id.
    settings.remove(ProducerConfig.PARTITIONER_CLASS_CONFIG);
    settings.remove(ProducerConfig.PARTITIONER_IGNORE_KEYS_CONFIG);
    settings.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    return settings;
  }

  private static int millis(Map<String, Object> settings, String name) {
    return Integer.parseInt(String.valueOf(settings.get(name)).strip());
  }
}
