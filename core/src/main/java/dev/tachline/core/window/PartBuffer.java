package dev.tachline.core.window;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds totals until their window closes. Nothing is dropped or folded together: what is late, far
 * ahead or over the memory cap is released as one more part.
 */
final class PartBuffer<K, V> implements Journaled {
  /** A window closes this long after its end, since emitters batch for about a second. */
  static final long GRACE_MICROS = 1_000_000;

  /**
   * A window that starts further ahead than this comes from a fast clock, and is not waited for.
   */
  private static final long MAX_LEAD_MICROS = 30_000_000;

  /** Two parts of this weight merge into a record that is still under Kafka's default limit. */
  private static final int MAX_PART_BYTES = 384 * 1024;

  private static final int KEY_BYTES = 512;

  private final PartKind<K, V> kind;
  private final long maxBytes;
  private final Output<K, V> output;
  private final Map<K, Slot<V>> slots = new HashMap<>();
  private final List<K> changed = new ArrayList<>();
  private final List<K> removed = new ArrayList<>();
  private long weightBytes;
  private long closedThroughMicros;

  /** Takes the parts that leave. */
  interface Output<K, V> {
    void release(K key, V total, Release why);
  }

  /** A total in two pieces, so that each save writes only what is new. */
  private static final class Slot<V> {
    private @Nullable V saved;
    private @Nullable V unsaved;
    private int savedBytes;
    private int unsavedBytes;

    int weightBytes() {
      return KEY_BYTES + savedBytes + unsavedBytes;
    }
  }

  PartBuffer(PartKind<K, V> kind, long maxBytes, Output<K, V> output) {
    this.kind = kind;
    this.maxBytes = maxBytes;
    this.output = output;
  }

  /** Windows that end at or before this time have closed. */
  long closedThroughMicros() {
    return closedThroughMicros;
  }

  void update(K key, Consumer<V> change) {
    Slot<V> slot = slot(key);
    V unsaved = slot.unsaved;
    if (unsaved == null) {
      unsaved = kind.empty();
      slot.unsaved = unsaved;
      changed.add(key);
    }
    change.accept(unsaved);
    weightBytes -= slot.unsavedBytes;
    slot.unsavedBytes = kind.weightBytes(unsaved);
    weightBytes += slot.unsavedBytes;
    if (weightBytes > maxBytes) {
      List.copyOf(slots.keySet()).forEach(held -> release(held, Release.SPILLED));
      changed.clear();
    } else if (slot.weightBytes() > MAX_PART_BYTES) {
      release(key, Release.SPILLED);
    }
  }

  /** Releases what is due, now that everything appended before {@code clockMicros} is in. */
  void advanceTo(long clockMicros) {
    long closing = clockMicros - GRACE_MICROS;
    List<K> due = new ArrayList<>();
    for (K key : slots.keySet()) {
      if (kind.endMicros(key) <= closing || kind.startMicros(key) > clockMicros + MAX_LEAD_MICROS) {
        due.add(key);
      }
    }
    due.sort(Comparator.comparingLong(kind::startMicros));
    for (K key : due) {
      long end = kind.endMicros(key);
      release(
          key, end > closedThroughMicros && end <= closing ? Release.CLOSED : Release.OFF_SCHEDULE);
    }
    closedThroughMicros = closing;
  }

  private Slot<V> slot(K key) {
    Slot<V> slot = slots.get(key);
    if (slot == null) {
      slot = new Slot<>();
      slots.put(key, slot);
      weightBytes += slot.weightBytes();
    }
    return slot;
  }

  private void release(K key, Release why) {
    Slot<V> slot = requireNonNull(slots.remove(key));
    if (slot.saved != null) {
      removed.add(key);
    }
    V total = settle(slot);
    weightBytes -= slot.weightBytes();
    output.release(key, total, why);
  }

  /** Folds the unsaved piece into the saved one, and returns the whole. */
  private V settle(Slot<V> slot) {
    V total = slot.saved;
    V unsaved = slot.unsaved;
    if (total == null) {
      total = requireNonNull(unsaved);
    } else if (unsaved != null) {
      kind.merge(total, unsaved);
    }
    weightBytes -= slot.weightBytes();
    slot.saved = total;
    slot.unsaved = null;
    slot.savedBytes = kind.weightBytes(total);
    slot.unsavedBytes = 0;
    weightBytes += slot.weightBytes();
    return total;
  }

  @Override
  public void writeChanges(StateWriter out) {
    writeHeader(out);
    for (K key : changed) {
      Slot<V> slot = slots.get(key);
      if (slot != null && slot.unsaved != null) {
        writeEntry(out, key, slot.unsaved);
        settle(slot);
      }
    }
    out.flag(false);
    changed.clear();
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    removed.clear();
    changed.clear();
    writeHeader(out);
    slots.forEach((key, slot) -> writeEntry(out, key, settle(slot)));
    out.flag(false);
  }

  private void writeHeader(StateWriter out) {
    out.number(closedThroughMicros);
    out.number(removed.size());
    removed.forEach(key -> kind.writeKey(out, key));
    removed.clear();
  }

  private void writeEntry(StateWriter out, K key, V total) {
    out.flag(true);
    kind.writeKey(out, key);
    kind.writeTotal(out, total);
  }

  @Override
  public void replay(StateReader in) {
    closedThroughMicros = in.number();
    for (int left = in.length(); left > 0; left--) {
      weightBytes -= requireNonNull(slots.remove(kind.readKey(in))).weightBytes();
    }
    while (in.flag()) {
      Slot<V> slot = slot(kind.readKey(in));
      slot.unsaved = kind.readTotal(in);
      settle(slot);
    }
  }
}
