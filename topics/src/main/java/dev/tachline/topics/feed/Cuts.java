package dev.tachline.topics.feed;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.EventsTopic;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.topics.range.Range;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps requests that lie partly outside a range out of one partition's join, and reports each
 * once. What is known of them would give a wrong status, latency and bill.
 */
public final class Cuts {
  /** Past every window that can be waiting, whatever the brokers' clocks say. */
  private static final long FAR_MICROS = Micros.of(Duration.ofDays(3650));

  private final EventsTopic topic;
  private final Range range;
  private final int partition;
  private final PartitionJoin join;
  private final Earlier earlier;
  private final Consumer<DeadLetter> letters;
  private final boolean hasLead;

  /** The requests with an event before the range. It is saved with the join's state. */
  public interface Earlier {
    /** Whether the request has been reported; null if it is not one of these. */
    @Nullable Boolean get(RequestHash request);

    void put(RequestHash request, boolean reported);
  }

  public Cuts(
      EventsTopic topic,
      Range range,
      int partition,
      PartitionJoin join,
      Earlier earlier,
      Consumer<DeadLetter> letters) {
    this.topic = topic;
    this.range = range;
    this.partition = partition;
    this.join = join;
    this.earlier = earlier;
    this.letters = letters;
    this.hasLead = range.hasLead();
  }

  /** The event, if it is valid and of a kind that opens a request. */
  static @Nullable Event pieceIn(Delivery delivery, EventsTopic topic) {
    try {
      Event event = topic.decoder().apply(delivery);
      event.requireNotAheadOf(delivery.appendMicros());
      return event instanceof Event.Heartbeat || event instanceof Event.Stages ? null : event;
    } catch (InvalidEventException e) {
      return null;
    }
  }

  /** Notes a request with an event before the range. */
  void earlier(String requestId) {
    RequestHash hash = RequestHash.of(requestId);
    // Brokers' clocks differ, so this can come after a later event of the same request.
    if (join.assembler().abandon(requestId)) {
      reportEarlier(requestId);
    } else if (earlier.get(hash) == null) {
      earlier.put(hash, false);
    }
  }

  /** Says whether the record belongs to a request that began too early, and deals with it if so. */
  boolean takes(Delivery delivery) {
    Event event = hasLead ? pieceIn(delivery, topic) : null;
    if (event == null || join.assembler().isOpen(event.requestId())) {
      return false;
    }
    Boolean reported = earlier.get(RequestHash.of(event.requestId()));
    if (reported == null) {
      return false;
    }
    join.countAccepted();
    if (!reported) {
      reportEarlier(event.requestId());
    }
    return true;
  }

  /** Reports what is still open, and publishes every window. */
  void end() {
    for (String requestId : join.assembler().abandonOpen()) {
      report(
          requestId, range.stopOffsets(), "was still open at the end of the range", "End it later");
    }
    advanceTo(range.endMicros() + FAR_MICROS);
  }

  /** Brings the clock to the end of the range, and leaves what is open to a live pipeline. */
  void handOver() {
    advanceTo(range.endMicros());
  }

  private void advanceTo(long micros) {
    for (int source = 0; source < range.partitions(); source++) {
      join.advance(source, micros, false);
    }
  }

  private void reportEarlier(String requestId) {
    earlier.put(RequestHash.of(requestId), true);
    report(requestId, range.firstOffsets(), "has events before the range", "Begin it earlier");
  }

  private void report(String requestId, List<Long> edge, String why, String remedy) {
    RequestHash hash = RequestHash.of(requestId);
    letters.accept(
        new DeadLetter(
            "c%016x%016x".formatted(hash.high(), hash.low()),
            Fault.CUT,
            "request_id (\"%s\") %s, so it is in no total or bill. %s to count it."
                .formatted(requestId, why, remedy),
            range.endMicros(),
            topic.name(),
            partition,
            edge.get(partition),
            null,
            requestId,
            new byte[0],
            0));
  }
}
