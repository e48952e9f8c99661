package dev.tachline.emitter;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events topic. Values are Avro if a registry is named, else JSON. Immutable. */
public final class KafkaDestination extends Destination {
  private final Map<String, String> producer;
  private final Topics topics;
  private final @Nullable SchemaRegistry registry;

  private KafkaDestination(
      Map<String, String> producer, Topics topics, @Nullable SchemaRegistry registry) {
    super(() -> connect(producer, topics, registry));
    this.producer = producer;
    this.topics = topics;
    this.registry = registry;
  }

  static KafkaDestination of(Map<String, String> producer) {
    return new KafkaDestination(Map.copyOf(producer), Topics.DEFAULT, null);
  }

  /** A copy that writes Avro, with the schema's id from this registry. */
  public KafkaDestination withRegistry(URI url) {
    return withRegistry(url, Map.of());
  }

  /**
   * As {@link #withRegistry(URI)}, with client settings under Confluent's names.
   *
   * @throws IllegalArgumentException if the URL or a setting is wrong
   */
  public KafkaDestination withRegistry(URI url, Map<String, String> settings) {
    return new KafkaDestination(producer, topics, HttpSchemaRegistry.create(url, settings));
  }

  /** A copy for a pipeline whose topics begin with another word than {@code tachline}. */
  public KafkaDestination withTopicPrefix(String prefix) {
    return new KafkaDestination(producer, new Topics(prefix), registry);
  }

  private static Transport connect(
      Map<String, String> producer, Topics topics, @Nullable SchemaRegistry registry) {
    try {
      Class.forName("org.apache.kafka.clients.producer.Producer");
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "Kafka's client is not on the class path. Add org.apache.kafka:kafka-clients.", e);
    }
    return new KafkaTransport(producer, topics, registry);
  }
}
