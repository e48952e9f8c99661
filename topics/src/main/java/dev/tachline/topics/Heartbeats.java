package dev.tachline.topics;

import dev.tachline.core.event.Event;
import dev.tachline.schemas.wire.WireFormat;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a heartbeat to each events partition every second, so that the log's clock never rests.
 */
public final class Heartbeats implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Heartbeats.class);
  private static final Duration WARNING_INTERVAL = Duration.ofMinutes(1);
  private static final long SECOND_MILLIS = 1000;

  /** Windows close on whole seconds, so a beat just after each one closes them soonest. */
  private static final long PHASE_MILLIS = 20;

  private final Producer<byte[], byte[]> producer;
  private final String topic;
  private final int partitions;
  private final WireFormat wire;
  private final Thread thread = new Thread(this::run, "tachline-heartbeats");
  private final AtomicLong warningDueNanos = new AtomicLong(System.nanoTime());
  private volatile boolean closed;

  public Heartbeats(Map<String, String> kafka, String topic, int partitions, WireFormat wire) {
    Map<String, Object> settings = new HashMap<>(kafka);
    // A beat that cannot be written soon is worthless, and the next one replaces it.
    settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
    settings.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 1000);
    settings.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 5000);
    settings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 5000);
    this.producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    this.topic = topic;
    this.partitions = partitions;
    this.wire = wire;
    thread.setDaemon(true);
  }

  public void start() {
    thread.start();
  }

  private void run() {
    try {
      while (!closed) {
        beat();
        Thread.sleep(SECOND_MILLIS - (System.currentTimeMillis() - PHASE_MILLIS) % SECOND_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the result.
  private void beat() {
    byte[] value = wire.encodeEvent(new Event.Heartbeat(System.currentTimeMillis() * 1000));
    try {
      for (int partition = 0; partition < partitions; partition++) {
        producer.send(
            new ProducerRecord<>(topic, partition, null, value),
            (written, failure) -> note(failure));
      }
    } catch (KafkaException | IllegalStateException e) {
      note(e);
    }
  }

  private void note(@Nullable Exception failure) {
    long due = warningDueNanos.get();
    long now = System.nanoTime();
    if (failure != null
        && !closed
        && now - due >= 0
        && warningDueNanos.compareAndSet(due, now + WARNING_INTERVAL.toNanos())) {
      LOG.warn(
          "Cannot write heartbeats to {}, so windows and timeouts wait: {}",
          topic,
          failure.getMessage());
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    producer.close(Duration.ZERO);
  }
}
