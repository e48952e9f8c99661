package dev.tachline.core.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import org.jspecify.annotations.Nullable;

/** Decides what a record of the events topic is: its partition's own, another's, or rejected. */
public final class Sorter {
  /** Half of what the internal topics take. */
  private static final int MAX_REROUTED_BYTES = 4 * 1024 * 1024;

  private final EventsTopic topic;
  private final DeadLetters letters;
  private final Output output;

  /** Takes each record that is not a heartbeat, in exactly one way. */
  public interface Output {
    void keep(Event event, Delivery delivery);

    void reroute(byte[] requestId, Delivery delivery);

    void reject(DeadLetter letter);
  }

  public Sorter(EventsTopic topic, Output output) {
    this.topic = topic;
    this.letters = new DeadLetters(topic.name());
    this.output = output;
  }

  /** Sorts the record, and says whether it was a heartbeat. */
  public boolean sort(Delivery delivery, @Nullable Mark mark) {
    if (mark != null) {
      output.reject(letters.marked(mark, delivery));
      return false;
    }
    Event event = decode(delivery);
    if (event instanceof Event.Heartbeat) {
      return true;
    }
    if (event != null) {
      route(event, delivery);
    }
    return false;
  }

  /** The event; null when it was rejected. */
  @Nullable Event decode(Delivery delivery) {
    Event event = null;
    try {
      event = topic.decoder().apply(delivery);
      if (!(event instanceof Event.Heartbeat)) {
        event.requireNotAheadOf(delivery.appendMicros());
      }
      return event;
    } catch (InvalidEventException e) {
      output.reject(
          letters.of(delivery, e.fault(), e.reason(), event == null ? null : event.requestId()));
      return null;
    }
  }

  /** The id inside the event decides, so a missing or wrong key does no harm. */
  private void route(Event event, Delivery delivery) {
    byte[] id = event.requestId().getBytes(UTF_8);
    if (topic.partitionOf(id) == delivery.partition()) {
      output.keep(event, delivery);
    } else if (delivery.value().length > MAX_REROUTED_BYTES) {
      String reason =
          "An event of "
              + delivery.value().length
              + " bytes is on the wrong partition, and too large to reroute. Key it by request_id with murmur2, or send fewer chunks in each event.";
      output.reject(letters.of(delivery, Fault.TOO_LARGE, reason, event.requestId()));
    } else {
      output.reroute(id, delivery);
    }
  }
}
