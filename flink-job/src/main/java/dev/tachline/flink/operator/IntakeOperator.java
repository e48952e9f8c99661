package dev.tachline.flink.operator;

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
import dev.tachline.flink.plan.Range;
import dev.tachline.flink.plan.RefusedException;
import dev.tachline.flink.types.Arrival;
import dev.tachline.flink.types.Parcel;
import dev.tachline.schemas.wire.EventGlance;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Sends each record to the join of its request, and each partition's clock to every join. A job has
 * no cycles, so this comes before the joins. It keeps nothing across a checkpoint.
 */
@SuppressWarnings("serial") // Made on the task manager, and never serialized.
final class IntakeOperator extends AbstractStreamOperator<Parcel>
    implements OneInputStreamOperator<Arrival, Parcel> {
  private final Wiring wiring;
  private final EventsTopic topic;
  private final Mail mail;
  private final EventGlance glance;
  private final Sorter sorter;
  private final long[] firstOffsets;
  private final TickSchedule[] ticks;
  private @Nullable Delivery sorting;

  IntakeOperator(StreamOperatorParameters<Parcel> given, Wiring wiring) {
    super(given);
    this.wiring = wiring;
    this.topic = wiring.events();
    this.mail = new Mail(topic.partitions(), parcel -> output.collect(new StreamRecord<>(parcel)));
    this.glance = new EventGlance(wiring.wire());
    this.sorter = new Sorter(topic, new FromSorter());
    Range range = wiring.plan().range();
    this.firstOffsets =
        range == null
            ? new long[topic.partitions()]
            : range.firstOffsets().stream().mapToLong(offset -> offset).toArray();
    this.ticks =
        Stream.generate(TickSchedule::new).limit(topic.partitions()).toArray(TickSchedule[]::new);
  }

  @Override
  public void processElement(StreamRecord<Arrival> element) {
    Delivery delivery = element.getValue().delivery();
    Mark mark = element.getValue().mark();
    int partition = delivery.partition();
    if (partition >= ticks.length) {
      throw new RefusedException(
          "%s has gained partitions, but the job was set up for %d. Open requests would be split, so start a new topic prefix with the partitions that you need."
              .formatted(topic.name(), ticks.length));
    }
    if (delivery.offset() < firstOffsets[partition]) {
      if (mark == null) {
        noteEarlier(delivery);
      }
      return;
    }
    boolean heartbeat = sort(delivery, mark);
    if (ticks[partition].shouldTick(delivery.appendMicros(), heartbeat)) {
      mail.broadcast(new Message.Tick(partition, delivery.appendMicros(), heartbeat));
    }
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

  private void noteEarlier(Delivery delivery) {
    Event event = Cuts.pieceIn(delivery, wiring);
    if (event != null) {
      mail.earlier(event.requestId(), topic.partitionOf(event.requestId().getBytes(UTF_8)));
    }
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    mail.sendAll();
  }

  @Override
  public void finish() {
    mail.sendAll();
  }

  @Override
  public void close() throws Exception {
    wiring.close();
    super.close();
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
      mail.reject(requireNonNull(sorting), wiring.wire().deadLetters().encode(letter));
    }
  }
}
