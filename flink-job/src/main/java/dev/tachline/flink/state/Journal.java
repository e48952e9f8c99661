package dev.tachline.flink.state;

import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;

/**
 * Keeps heap state under the current key, as a snapshot and the changes since. Once those outweigh
 * the snapshot a new one replaces them all, so a checkpoint costs about what changed.
 */
public final class Journal {
  private static final long SLACK_BYTES = 1024 * 1024;

  /** What an entry costs beside its bytes, so that many tiny saves lead to a snapshot too. */
  private static final int ENTRY_OVERHEAD_BYTES = 2048;

  private final MapState<Integer, byte[]> entries;
  private final Journaled state;
  private int size;
  private long totalBytes;
  private long snapshotBytes;

  private Journal(MapState<Integer, byte[]> entries, Journaled state) {
    this.entries = entries;
    this.state = state;
  }

  /** Replays what is saved into {@code state}, which must be new. */
  public static Journal restore(KeyedStateStore store, Journaled state) throws Exception {
    Journal journal =
        new Journal(
            store.getMapState(
                new MapStateDescriptor<>(
                    "journal", IntSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE)),
            state);
    for (byte[] entry = journal.entries.get(0);
        entry != null;
        entry = journal.entries.get(journal.size)) {
      state.replay(new StateReader(entry));
      journal.count(entry);
    }
    return journal;
  }

  public void save() throws Exception {
    StateWriter out = new StateWriter();
    if (totalBytes <= 2 * snapshotBytes + SLACK_BYTES) {
      state.writeChanges(out);
    } else {
      // By number, since clearing the map would read every entry first.
      while (size > 0) {
        entries.remove(--size);
      }
      totalBytes = 0;
      state.writeSnapshot(out);
    }
    byte[] entry = out.toBytes();
    entries.put(size, entry);
    count(entry);
  }

  private void count(byte[] entry) {
    totalBytes += entry.length + ENTRY_OVERHEAD_BYTES;
    snapshotBytes = size++ == 0 ? totalBytes : snapshotBytes;
  }
}
