package dev.tachline.topics.feed;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Message;
import dev.tachline.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Intake} tells the joins, packed many items to a parcel, since an engine's cost is
 * mostly for each record. Each {@link JoinFeed} gets its items in the order of the calls.
 */
public final class Mail {
  static final int NO_MORE = 0;
  static final int MESSAGE = 1;
  static final int OWN = 2;
  static final int PASSED = 3;
  static final int REROUTED = 4;
  static final int REJECTED = 5;
  static final int EARLIER = 6;
  static final int END = 7;
  static final int HAND_OVER = 8;

  private static final int FULL_BYTES = 32 * 1024;
  private static final int ITEM_BYTES = 24;

  private final @Nullable StateWriter[] drafts;
  private final int[] draftBytes;
  private final Output output;

  /** Takes each parcel. */
  public interface Output {
    void parcel(int partition, byte[] bytes);
  }

  public Mail(int partitions, Output output) {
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
    }
  }

  /** Tells every join that the range is over, and whether a live pipeline goes on from there. */
  public void end(boolean handOver) {
    for (int target = 0; target < drafts.length; target++) {
      item(target, handOver ? HAND_OVER : END, 0);
    }
  }

  public void sendAll() {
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
      draft.number(NO_MORE);
      drafts[target] = null;
      draftBytes[target] = 0;
      output.parcel(target, draft.toBytes());
    }
  }
}
