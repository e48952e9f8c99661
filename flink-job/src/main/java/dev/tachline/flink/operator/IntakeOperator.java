package dev.tachline.flink.operator;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.EventsTopic;
import dev.tachline.flink.plan.RefusedException;
import dev.tachline.flink.types.Arrival;
import dev.tachline.flink.types.Parcel;
import dev.tachline.topics.feed.Intake;
import dev.tachline.topics.feed.Mail;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Runs the {@link Intake}. A job has no cycles, so it comes before the joins. */
@SuppressWarnings("serial") // Made on the task manager, and never serialized.
final class IntakeOperator extends AbstractStreamOperator<Parcel>
    implements OneInputStreamOperator<Arrival, Parcel> {
  private final Wiring wiring;
  private final EventsTopic topic;
  private final Mail mail;
  private final Intake intake;

  IntakeOperator(StreamOperatorParameters<Parcel> given, Wiring wiring) {
    super(given);
    this.wiring = wiring;
    this.topic = wiring.events();
    this.mail =
        new Mail(
            topic.partitions(),
            (partition, bytes) -> output.collect(new StreamRecord<>(new Parcel(partition, bytes))));
    this.intake = new Intake(topic, wiring.wire(), wiring.plan().range(), mail);
  }

  @Override
  public void processElement(StreamRecord<Arrival> element) {
    Delivery delivery = element.getValue().delivery();
    if (delivery.partition() >= topic.partitions()) {
      throw new RefusedException(
          "%s has gained partitions, but the job was set up for %d. Flink cannot move open requests to them. See docs/partitions.md#with-the-flink-job."
              .formatted(topic.name(), topic.partitions()));
    }
    if (intake.take(delivery, element.getValue().mark()) && wiring.plan().range() == null) {
      mail.sendAll();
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
}
