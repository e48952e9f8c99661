package dev.tachline.topics.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Event;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.EventsTopic;
import dev.tachline.core.join.Mark;
import dev.tachline.core.join.Message;
import dev.tachline.core.join.Sorter;
import dev.tachline.core.join.TickSchedule;
import dev.tachline.schemas.wire.EventGlance;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.range.Range;
import java.util.BitSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Mails each record to the join of its request, and each partition's clock to every join. It has no
 * state that needs saving.
 */
public final class Intake {
  private final EventsTopic topic;
  private final WireFormat wire;
  private final @Nullable Range range;
  private final Mail mail;
  private final EventGlance glance;
  private final Sorter sorter;
  private final TickSchedule[] ticks;

  /**
   * Partitions that have had no record in the range yet, as when they were added later. They borrow
   * the others' clocks, or no time would pass until then.
   */
  private final BitSet silent = new BitSet();

  private @Nullable Delivery sorting;

  /** With a {@code range}, records must come in the order of their append times. */
  public Intake(EventsTopic topic, WireFormat wire, @Nullable Range range, Mail mail) {
    this.topic = topic;
    this.wire = wire;
    this.range = range;
    this.mail = mail;
    this.glance = new EventGlance(wire);
    this.sorter = new Sorter(topic, new FromSorter());
    this.ticks =
        Stream.generate(TickSchedule::new).limit(topic.partitions()).toArray(TickSchedule[]::new);
    silent.set(0, range == null ? 0 : topic.partitions());
  }

  /** Takes a record of the events topic, and says whether it moved a clock. */
  public boolean take(Delivery delivery, @Nullable Mark mark) {
    int partition = delivery.partition();
    if (range != null && delivery.offset() < range.firstOffsets().get(partition)) {
      Event event = mark == null ? Cuts.pieceIn(delivery, topic) : null;
      if (event != null) {
        mail.earlier(event.requestId(), topic.partitionOf(event.requestId().getBytes(UTF_8)));
      }
      return false;
    }
    boolean heartbeat = sort(delivery, mark);
    silent.clear(partition);
    if (!tick(partition, delivery, heartbeat)) {
      return false;
    }
    silent.stream().forEach(other -> tick(other, delivery, heartbeat));
    return true;
  }

  private boolean tick(int source, Delivery delivery, boolean heartbeat) {
    boolean due = ticks[source].shouldTick(delivery.appendMicros(), heartbeat);
    if (due) {
      mail.broadcast(new Message.Tick(source, delivery.appendMicros(), heartbeat));
    }
    return due;
  }

  /** Says whether the record was a heartbeat. */
  private boolean sort(Delivery delivery, @Nullable Mark mark) {
    // The join decodes what it is sent, and rejects it if need be.
    byte[] id =
        mark == null && delivery.schemaId() == null ? glance.requestId(delivery.value()) : null;
    if (id != null && topic.partitionOf(id) == delivery.partition()) {
      mail.keep(delivery);
      return false;
    }
    sorting = delivery;
    boolean heartbeat = sorter.sort(delivery, mark);
    if (heartbeat) {
      mail.pass(delivery);
    }
    return heartbeat;
  }

  private final class FromSorter implements Sorter.Output {
    @Override
    public void keep(Event event, Delivery delivery) {
      mail.keep(delivery);
    }

    @Override
    public void reroute(byte[] requestId, Delivery delivery) {
      mail.reroute(delivery, topic.partitionOf(requestId));
    }

    @Override
    public void reject(DeadLetter letter) {
      mail.reject(requireNonNull(sorting), wire.deadLetters().encode(letter));
    }
  }
}
