package dev.tachline.bench.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.Codec;
import dev.tachline.schemas.wire.WireFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Publishes window parts in the topology's place. */
final class WindowFeed implements AutoCloseable {
  private final Producer<byte[], byte[]> producer;
  private final Codec<WindowPart> codec;
  private final AtomicLong published = new AtomicLong();

  WindowFeed(Site site) {
    codec = WireFormat.connect(site.registry, Topics.DEFAULT).windows();
    producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", site.kafka, "batch.size", 256 << 10, "linger.ms", 20),
            new ByteArraySerializer(),
            new ByteArraySerializer());
  }

  /** Returns once Kafka has them. */
  void publish(Stream<WindowPart> parts) {
    List<Future<RecordMetadata>> sent = new ArrayList<>();
    parts.forEach(
        part -> {
          byte[] key = String.valueOf(part.key().tenant()).getBytes(UTF_8);
          sent.add(
              producer.send(
                  new ProducerRecord<>(Topics.DEFAULT.windows(), key, codec.encode(part))));
        });
    try {
      for (Future<RecordMetadata> each : sent) {
        each.get();
      }
    } catch (ExecutionException | InterruptedException e) {
      throw new BenchFailure("Kafka did not take a window part.", e);
    }
    published.addAndGet(sent.size());
  }

  long published() {
    return published.get();
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
