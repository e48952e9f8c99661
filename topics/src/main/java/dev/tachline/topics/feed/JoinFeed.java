package dev.tachline.topics.feed;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.JoinTask;
import dev.tachline.core.join.Message;
import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.StateReader;
import dev.tachline.schemas.wire.WireFormat;
import org.jspecify.annotations.Nullable;

/** Gives one partition's {@link Mail} to its {@link JoinTask}. */
public final class JoinFeed {
  private final JoinTask task;
  private final WireFormat wire;
  private final @Nullable Cuts cuts;

  /** {@code cuts} is null unless a range is reprocessed. */
  public JoinFeed(JoinTask task, WireFormat wire, @Nullable Cuts cuts) {
    this.task = task;
    this.wire = wire;
    this.cuts = cuts;
  }

  public void take(byte[] parcel) {
    StateReader in = new StateReader(parcel);
    for (int kind = in.integer(); kind != Mail.NO_MORE; kind = in.integer()) {
      switch (kind) {
        case Mail.MESSAGE -> message(Message.read(in));
        case Mail.OWN -> {
          Delivery delivery = (Delivery) Message.read(in);
          task.pass(delivery.offset(), delivery.appendMicros());
          message(delivery);
        }
        case Mail.PASSED -> task.pass(in.number(), in.number());
        case Mail.REROUTED -> task.join().countRerouted();
        case Mail.REJECTED -> task.reject(wire.deadLetters().decode(in.bytes()));
        case Mail.EARLIER -> requireNonNull(cuts).earlier(in.text());
        case Mail.END -> end();
        case Mail.HAND_OVER -> requireNonNull(cuts).handOver();
        default ->
            throw new IncompatibleStateException(
                "A parcel holds an item of kind %d, which only a newer Tachline can read."
                    .formatted(kind));
      }
    }
  }

  /** Nothing more will come. Only in a range does that close anything. */
  public void end() {
    if (cuts != null) {
      cuts.end();
    }
  }

  private void message(Message message) {
    if (cuts == null || !(message instanceof Delivery delivery) || !cuts.takes(delivery)) {
      task.message(message);
    }
  }
}
