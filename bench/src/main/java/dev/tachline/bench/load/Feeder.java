package dev.tachline.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Event;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.EventSerializer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Writes traffic to an events topic that exists, with the emitter's keys, encoding, batching and
 * compression. One thread at a time may use it.
 */
public final class Feeder implements AutoCloseable {
  /** Paced events go out in bursts this far apart, as from a fleet of emitters that batch. */
  private static final long PACE_MILLIS = 25;

  private final Producer<byte[], byte[]> producer;
  private final EventSerializer serializer;
  private final String topic;
  private final AtomicReference<Exception> failure = new AtomicReference<>();
  private final Callback noteFailure =
      (written, fault) -> {
        if (fault != null) {
          failure.compareAndSet(null, fault);
        }
      };

  public Feeder(String bootstrapServers, SchemaRegistry registry, Topics topics) {
    this.serializer = EventSerializer.connect(registry, topics);
    this.topic = topics.events();
    Map<String, Object> settings =
        Map.of(
            ProducerConfig.BOOTSTRAP_SERVERS_CONFIG,
            bootstrapServers,
            ProducerConfig.COMPRESSION_TYPE_CONFIG,
            "lz4",
            ProducerConfig.BATCH_SIZE_CONFIG,
            128 * 1024,
            ProducerConfig.LINGER_MS_CONFIG,
            10,
            ProducerConfig.ACKS_CONFIG,
            "all");
    this.producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Writes whole requests as fast as it can, and returns once Kafka has them. */
  public Totals backlog(Workload workload, long requests) {
    return backlog(workload, requests, Duration.ZERO);
  }

  /** Spreads them over at least that long, which sets how many windows they fill. */
  public Totals backlog(Workload workload, long requests, Duration spread) {
    Traffic traffic = Traffic.nearNow(workload, requests);
    double nanosPerEvent =
        (double) spread.toNanos() / (double) (requests * workload.eventsPerRequest());
    long startNanos = System.nanoTime();
    for (long sent = 0; traffic.hasNext(); sent++) {
      send(traffic.next());
      if (sent % 1000 == 0) {
        LockSupport.parkNanos(
            startNanos + (long) (nanosPerEvent * (double) sent) - System.nanoTime());
      }
    }
    flush();
    return traffic.totals();
  }

  /**
   * Writes up to this many more events, and returns the traffic's totals so far once Kafka has
   * them. Between two calls the open requests stay open.
   */
  public Totals backlog(Traffic traffic, long events) {
    for (long sent = 0; sent < events && traffic.hasNext(); sent++) {
      send(traffic.next());
    }
    flush();
    return traffic.totals();
  }

  /**
   * Sends each event when the wall clock reaches its time. Requests begin for {@code duration}, and
   * then those that are open finish. Gaps are set by the rate: see {@link Workload#at}.
   *
   * @param sending sees each event just before the producer does
   */
  public Totals paced(
      Workload workload, double tokensPerSecond, Duration duration, Consumer<Event> sending)
      throws InterruptedException {
    long startMicros = nowMicros();
    Traffic traffic = Traffic.from(startMicros, workload.at(tokensPerSecond), Long.MAX_VALUE);
    pace(traffic, startMicros, duration, sending);
    traffic.drain();
    return pace(traffic, startMicros, ChronoUnit.CENTURIES.getDuration(), sending);
  }

  /**
   * Sends on time the events that are due within {@code until} of the traffic's start, and returns
   * its totals so far once Kafka has them.
   */
  public Totals pace(Traffic traffic, long startMicros, Duration until, Consumer<Event> sending)
      throws InterruptedException {
    long untilMicros = TimeUnit.MICROSECONDS.convert(until);
    while (traffic.hasNext() && traffic.dueMicros() < untilMicros) {
      if (startMicros + traffic.dueMicros() > nowMicros()) {
        Thread.sleep(PACE_MILLIS);
      } else {
        Event event = traffic.next();
        sending.accept(event);
        send(event);
      }
    }
    flush();
    return traffic.totals();
  }

  private static long nowMicros() {
    return System.currentTimeMillis() * 1000;
  }

  /** Hands one event to the producer. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the result.
  public void send(Event event) {
    requireNoFailure();
    byte[] key = event.requestId().getBytes(UTF_8);
    producer.send(new ProducerRecord<>(topic, key, serializer.encode(event)), noteFailure);
  }

  /** Returns once Kafka has all that was sent. */
  public void flush() {
    producer.flush();
    requireNoFailure();
  }

  private void requireNoFailure() {
    Exception fault = failure.get();
    if (fault != null) {
      throw new IllegalStateException("Kafka did not take events for " + topic + ".", fault);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
