package dev.tachline.bench.faults;

import dev.tachline.bench.rig.BenchFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Counts something twice for real, as a topology would that replayed without transactions. */
final class Plant {
  private Plant() {}

  /** Publishes a request, a window part and a usage part again. Returns the request's id. */
  static String doubleCount(Site site) {
    TopicReader topics = new TopicReader(site.brokers(), site.gateway().http());
    try (KafkaProducer<byte[], byte[]> producer = DirectRoute.producerFor(site.brokers())) {
      Predicate<GenericRecord> ok = record -> record.get("status").toString().equals("ok");
      repeat(topics, producer, TopicReader.USAGE, ok);
      repeat(
          topics,
          producer,
          TopicReader.WINDOWS,
          part ->
              part.get("scope").toString().equals("tenant")
                  && (long) ((GenericRecord) part.get("counts")).get("ok") > 0);
      return repeat(topics, producer, TopicReader.REQUESTS, ok).get("request_id").toString();
    }
  }

  /** Whether the differences name the request, and show the excess in a summary. */
  static boolean isCaught(String requestId, List<String> differences) {
    return differences.contains(TopicAudit.twice(requestId))
        && differences.stream()
            .anyMatch(line -> line.startsWith("/api/v1/summary") && line.contains("too much"));
  }

  private static GenericRecord repeat(
      TopicReader topics,
      KafkaProducer<byte[], byte[]> producer,
      String topic,
      Predicate<GenericRecord> suits) {
    List<ConsumerRecord<byte[], byte[]>> found = new ArrayList<>();
    topics.read(
        topic,
        record -> {
          if (found.isEmpty() && suits.test(topics.decode(record.value()))) {
            found.add(record);
          }
        });
    if (found.isEmpty()) {
      throw new BenchFailure(topic + " holds nothing to count twice.");
    }
    ConsumerRecord<byte[], byte[]> original = found.get(0);
    try {
      producer.send(new ProducerRecord<>(topic, original.key(), original.value())).get();
    } catch (ExecutionException | InterruptedException e) {
      throw new BenchFailure("Could not plant a record on " + topic + ".", e);
    }
    return topics.decode(original.value());
  }
}
