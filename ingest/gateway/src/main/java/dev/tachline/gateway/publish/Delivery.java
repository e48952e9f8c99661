package dev.tachline.gateway.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.gateway.read.Rejection;
import dev.tachline.schemas.EventHeaders;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Records on their way to Kafka, from one thread. After a failure every call throws. */
public final class Delivery {
  private static final int MAX_HEADER_CHARACTERS = 2000;

  private final EventPublisher publisher;
  private final Producer<byte[], byte[]> producer;
  private final String topic;
  private final Duration patience;
  private final Semaphore answers = new Semaphore(0);
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private int unanswered;

  Delivery(
      EventPublisher publisher,
      Producer<byte[], byte[]> producer,
      String topic,
      Duration patience) {
    this.publisher = publisher;
    this.producer = producer;
    this.topic = topic;
    this.patience = patience;
  }

  /**
   * Sends an event, in pieces if it is too big for one record.
   *
   * @throws InvalidEventException if it is too big and cannot be split; nothing was sent
   */
  public void event(Event event) throws PublishException {
    byte[] key = event.requestId().getBytes(UTF_8);
    for (byte[] value : publisher.values(event, System.currentTimeMillis() * 1000)) {
      send(new ProducerRecord<>(topic, key, value));
    }
  }

  /** Sends rejected input, which the pipeline counts and turns into a dead letter. */
  public void rejected(Rejection rejection, String origin) throws PublishException {
    byte[] bytes = rejection.bytes();
    byte[] value = Arrays.copyOf(bytes, Math.min(bytes.length, DeadLetter.MAX_PAYLOAD_BYTES));
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, value);
    Headers headers = record.headers();
    headers.add(EventHeaders.FAULT, header(rejection.fault().key()));
    headers.add(EventHeaders.REASON, header(rejection.reason()));
    headers.add(EventHeaders.ORIGIN, header(origin));
    if (rejection.size() > value.length) {
      headers.add(EventHeaders.SIZE, header(Long.toString(rejection.size())));
    }
    send(record);
  }

  /** Returns once Kafka has every record sent so far. */
  public void await() throws PublishException {
    try {
      for (; unanswered > 0; unanswered--) {
        requireNoFailure();
        // The producer's own timeout does not run while it waits for its producer id.
        if (!answers.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS)) {
          fail(new IOException("no answer in " + patience.toSeconds() + " s"));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(e);
    }
    requireNoFailure();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  private void send(ProducerRecord<byte[], byte[]> record) throws PublishException {
    requireNoFailure();
    try {
      producer.send(
          record,
          (written, fault) -> {
            if (fault != null) {
              fail(fault);
            }
            answers.release();
          });
      unanswered++;
    } catch (KafkaException | IllegalStateException e) {
      fail(e);
    }
    requireNoFailure();
  }

  private void fail(Exception fault) {
    failure.compareAndSet(null, fault);
  }

  private void requireNoFailure() throws PublishException {
    Exception fault = failure.get();
    if (fault != null) {
      throw new PublishException(
          "Kafka did not take the events: "
              + requireNonNullElse(fault.getMessage(), fault.toString()),
          fault);
    }
  }

  private static byte[] header(String text) {
    return text.substring(0, Math.min(text.length(), MAX_HEADER_CHARACTERS)).getBytes(UTF_8);
  }
}
