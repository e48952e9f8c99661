package dev.tachline.bench.faults;

import dev.tachline.bench.rig.BenchFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads whole topics as a user's consumer would, with the schemas that the registry gives. */
final class TopicReader {
  static final String EVENTS = "tachline.events";
  static final String REQUESTS = "tachline.requests";
  static final String WINDOWS = "tachline.windows";
  static final String USAGE = "tachline.usage";
  static final String DEAD_LETTERS = "tachline.dead-letters";

  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final String brokers;
  private final Http registry;
  private final Map<Integer, GenericDatumReader<GenericRecord>> readers = new HashMap<>();

  TopicReader(String brokers, Http registry) {
    this.brokers = brokers;
    this.registry = registry;
  }

  /** Gives every record that is committed by now. */
  void read(String topic, Consumer<ConsumerRecord<byte[], byte[]>> reader) {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            brokers,
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            20);
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(
          consumer.partitionsFor(topic).stream()
              .map(each -> new TopicPartition(topic, each.partition()))
              .toList());
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        consumer.poll(Duration.ofMillis(100)).forEach(reader);
        if (System.nanoTime() - deadline > 0) {
          throw new BenchFailure(topic + " could not be read to its end.");
        }
      }
    }
  }

  void readAvro(String topic, Consumer<GenericRecord> reader) {
    read(topic, record -> reader.accept(decode(record.value())));
  }

  GenericRecord decode(byte[] value) {
    GenericDatumReader<GenericRecord> reader =
        readers.computeIfAbsent(ByteBuffer.wrap(value).getInt(1), this::readerFor);
    try {
      return reader.read(
          null, DecoderFactory.get().binaryDecoder(value, 5, value.length - 5, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private GenericDatumReader<GenericRecord> readerFor(int id) {
    String text = registry.get("/registry/schemas/ids/" + id).path("schema").asText();
    return new GenericDatumReader<>(new Schema.Parser().parse(text));
  }
}
