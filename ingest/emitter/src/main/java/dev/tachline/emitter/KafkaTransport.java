package dev.tachline.emitter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Event;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.json.EventJson;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRefusedException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.EventSerializer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Writes to the events topic. Connects on first use: even a host name may not resolve before. */
final class KafkaTransport implements Transport {
  private static final int LOOK_UP_MILLIS = 5000;

  private final Map<String, Object> settings;
  private final Topics topics;
  private final @Nullable SchemaRegistry registry;
  private @Nullable Function<Event, byte[]> encoder;
  private @Nullable Producer<byte[], byte[]> producer;

  KafkaTransport(Map<String, String> given, Topics topics, @Nullable SchemaRegistry registry) {
    this.settings = ProducerSettings.of(given);
    this.topics = topics;
    this.registry = registry;
  }

  @Override
  public Refusals send(List<Event> batch) throws IOException, InterruptedException {
    try {
      Function<Event, byte[]> values = encoder();
      Producer<byte[], byte[]> open = producer();
      Refusals refusals = Refusals.NONE;
      List<Future<?>> pending = new ArrayList<>();
      for (Event event : batch) {
        byte[] key = event.requestId().getBytes(UTF_8);
        Future<?> sent = open.send(new ProducerRecord<>(topics.events(), key, values.apply(event)));
        // With no broker, each further send would block as long as this one did.
        if (sent.isDone()) {
          refusals = refusals.plus(await(sent));
        } else {
          pending.add(sent);
        }
      }
      for (Future<?> sent : pending) {
        refusals = refusals.plus(await(sent));
      }
      return refusals;
    } catch (InterruptException e) {
      throw new InterruptedException(e.getMessage());
    } catch (ExecutionException | KafkaException | IllegalStateException e) {
      throw failure(e.getCause() == null ? e : e.getCause());
    }
  }

  @Override
  public void close() {
    Producer<byte[], byte[]> open = producer;
    producer = null;
    if (open != null) {
      open.close(Duration.ZERO);
    }
  }

  private static Refusals await(Future<?> sent) throws ExecutionException, InterruptedException {
    try {
      sent.get();
      return Refusals.NONE;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RecordTooLargeException tooLarge) {
        return new Refusals(1, tooLarge.getMessage());
      }
      throw e;
    }
  }

  private IOException failure(Throwable cause) {
    if (!(cause instanceof RetriableException)) {
      // After some errors a producer refuses everything, even once their cause is gone.
      close();
    }
    String where = "Kafka at " + settings.get("bootstrap.servers");
    return new IOException(
        cause instanceof UnknownTopicOrPartitionException
            ? where + " has no topic " + topics.events() + " yet. The pipeline makes it."
            : where + " did not take them: " + cause.getMessage(),
        cause);
  }

  private Function<Event, byte[]> encoder() throws IOException {
    try {
      if (encoder == null) {
        encoder =
            registry == null ? EventJson::write : EventSerializer.connect(registry, topics)::encode;
      }
      return encoder;
    } catch (RegistryUnavailableException | SchemaRefusedException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private Producer<byte[], byte[]> producer() throws ExecutionException, InterruptedException {
    if (producer == null) {
      // A producer's first question could make the broker create the topic, with wrong settings.
      Admin admin = Admin.create(ProducerSettings.forAdmin(settings));
      try {
        var options = new DescribeTopicsOptions().timeoutMs(LOOK_UP_MILLIS);
        admin.describeTopics(List.of(topics.events()), options).allTopicNames().get();
      } finally {
        admin.close(Duration.ZERO);
      }
      producer = new KafkaProducer<>(settings);
    }
    return producer;
  }
}
