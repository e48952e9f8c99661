package dev.tachline.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A fleet's own Kafka producer: JSON or its own Avro, and half of it on any partition. */
final class DirectRoute implements Sender.Route {
  private final KafkaProducer<byte[], byte[]> producer;
  private final Random random;
  private volatile @Nullable OwnSchema schema;

  DirectRoute(String brokers, long seed) {
    this.producer = producerFor(brokers);
    this.random = new Random(seed);
  }

  static KafkaProducer<byte[], byte[]> producerFor(String brokers) {
    return new KafkaProducer<>(
        Map.of("bootstrap.servers", brokers, "request.timeout.ms", 5000, "acks", "all"),
        new ByteArraySerializer(),
        new ByteArraySerializer());
  }

  void use(OwnSchema next) {
    schema = next;
  }

  @Override
  public boolean deliver(List<Piece> pieces) throws InterruptedException {
    try {
      List<Future<RecordMetadata>> answers = new ArrayList<>();
      for (Piece piece : pieces) {
        Integer partition = random.nextBoolean() ? null : random.nextInt(Settings.PARTITIONS);
        answers.add(
            producer.send(
                new ProducerRecord<>(
                    TopicReader.EVENTS, partition, piece.key().getBytes(UTF_8), valueOf(piece))));
      }
      for (Future<RecordMetadata> answer : answers) {
        answer.get();
      }
      return true;
    } catch (ExecutionException | KafkaException | IllegalStateException e) {
      return false;
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  private byte @Nullable [] valueOf(Piece piece) {
    OwnSchema own = schema;
    return own != null && piece.event() != null && random.nextBoolean()
        ? own.encode(piece.event())
        : piece.bytes();
  }
}
