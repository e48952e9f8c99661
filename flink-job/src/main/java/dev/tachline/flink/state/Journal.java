package dev.tachline.flink.state;

import dev.tachline.core.state.JournalEntries;
import dev.tachline.core.state.Journaled;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;

/** Keeps heap state under the current key, as a snapshot and the changes since. */
public final class Journal {
  private static final long SLACK_BYTES = 1024 * 1024;

  private final MapState<Integer, byte[]> saved;
  private final JournalEntries entries;
  private int size;

  private Journal(MapState<Integer, byte[]> saved, Journaled state) {
    this.saved = saved;
    this.entries = new JournalEntries(state, SLACK_BYTES);
  }

  /** Replays what is saved into {@code state}, which must be new. */
  public static Journal restore(KeyedStateStore store, Journaled state) throws Exception {
    Journal journal =
        new Journal(
            store.getMapState(
                new MapStateDescriptor<>(
                    "journal", IntSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE)),
            state);
    for (byte[] entry = journal.saved.get(0);
        entry != null;
        entry = journal.saved.get(++journal.size)) {
      journal.entries.replay(entry);
    }
    return journal;
  }

  public void save() throws Exception {
    JournalEntries.Entry entry = entries.next();
    // By number, since clearing the map would read every entry first.
    while (entry.isSnapshot() && size > 0) {
      saved.remove(--size);
    }
    saved.put(size++, entry.bytes());
  }
}
