package dev.tachline.flink.operator;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Message;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.flink.types.Parcel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the intake tells the joins, packed many items to a parcel, since Flink's cost is mostly for
 * each record. Each join gets its items in the order of the calls.
 */
final class Mail {
  private static final int FULL_BYTES = 32 * 1024;
  private static final int ITEM_BYTES = 24;

  private static final int END = 0;
  private static final int MESSAGE = 1;
  private static final int OWN = 2;
  private static final int PASSED = 3;
  private static final int REROUTED = 4;
  private static final int REJECTED = 5;
  private static final int EARLIER = 6;

  private final @Nullable StateWriter[] drafts;
  private final int[] draftBytes;
  private final Consumer<Parcel> output;

  /** Takes the items of a parcel. */
  interface Reader {
    /** A tick, or an event that belongs here. */
    void message(Message message);

    /** This partition was read up to and including this record. */
    void passed(long offset, long appendMicros);

    /** The record just passed went to another partition. */
    void rerouted();

    /** The record just passed was rejected, with this encoded letter. */
    void rejected(byte[] letter);

    /** The request has an event before the range. */
    void earlier(String requestId);
  }

  Mail(int partitions, Consumer<Parcel> output) {
    this.drafts = new StateWriter[partitions];
    this.draftBytes = new int[partitions];
    this.output = output;
  }

  /** A record that stays on its partition. */
  void keep(Delivery delivery) {
    delivery.write(item(delivery.partition(), OWN, delivery.value().length));
  }

  void reroute(Delivery delivery, int target) {
    delivery.write(item(target, MESSAGE, delivery.value().length));
    pass(delivery);
    item(delivery.partition(), REROUTED, 0);
  }

  void reject(Delivery delivery, byte[] letter) {
    pass(delivery);
    item(delivery.partition(), REJECTED, letter.length).bytes(letter);
  }

  /** A record that its partition need only know the place of. */
  void pass(Delivery delivery) {
    StateWriter out = item(delivery.partition(), PASSED, 0);
    out.number(delivery.offset());
    out.number(delivery.appendMicros());
  }

  void earlier(String requestId, int target) {
    item(target, EARLIER, requestId.length()).text(requestId);
  }

  void broadcast(Message.Tick tick) {
    for (int target = 0; target < drafts.length; target++) {
      tick.write(item(target, MESSAGE, 0));
      send(target);
    }
  }

  void sendAll() {
    for (int target = 0; target < drafts.length; target++) {
      send(target);
    }
  }

  private StateWriter item(int target, int kind, int bytes) {
    if (draftBytes[target] >= FULL_BYTES) {
      send(target);
    }
    StateWriter draft = drafts[target];
    if (draft == null) {
      draft = new StateWriter();
      drafts[target] = draft;
    }
    draftBytes[target] += ITEM_BYTES + bytes;
    draft.number(kind);
    return draft;
  }

  private void send(int target) {
    StateWriter draft = drafts[target];
    if (draft != null) {
      draft.number(END);
      drafts[target] = null;
      draftBytes[target] = 0;
      output.accept(new Parcel(target, draft.toBytes()));
    }
  }

  static void read(byte[] parcel, Reader reader) {
    StateReader in = new StateReader(parcel);
    for (int kind = in.integer(); kind != END; kind = in.integer()) {
      switch (kind) {
        case MESSAGE -> reader.message(Message.read(in));
        case OWN -> {
          Delivery delivery = (Delivery) Message.read(in);
          reader.passed(delivery.offset(), delivery.appendMicros());
          reader.message(delivery);
        }
        case PASSED -> reader.passed(in.number(), in.number());
        case REROUTED -> reader.rerouted();
        case REJECTED -> reader.rejected(in.bytes());
        case EARLIER -> reader.earlier(in.text());
        default -> throw new IllegalStateException("A parcel holds an item of kind " + kind + ".");
      }
    }
  }
}
