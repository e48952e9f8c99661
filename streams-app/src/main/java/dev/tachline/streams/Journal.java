package dev.tachline.streams;

import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.JournalEntries;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** Keeps heap state in a logged store as numbered blocks, many requests to a block. */
final class Journal {
  private static final int BLOCK_BYTES = 256 * 1024;
  private static final long SLACK_BYTES = 4 * 1024 * 1024;

  private static final byte MORE = 0;
  private static final byte LAST = 1;

  /**
   * Holds the number of the snapshot's first block. An instance that was away for long can miss the
   * deletion of older blocks, because compaction drops tombstones, and must not replay them.
   */
  private static final Bytes FIRST_BLOCK = Bytes.wrap(new byte[] {0});

  private final KeyValueStore<Bytes, byte[]> store;
  private final Journaled state;
  private final JournalEntries entries;
  private long nextBlock;

  private Journal(KeyValueStore<Bytes, byte[]> store, Journaled state) {
    this.store = store;
    this.state = state;
    this.entries = new JournalEntries(state, SLACK_BYTES);
  }

  /** Replays what the store holds into {@code state}, which must be new. */
  static Journal restore(KeyValueStore<Bytes, byte[]> store, Journaled state) {
    Journal journal = new Journal(store, state);
    journal.replay();
    return journal;
  }

  void save() {
    JournalEntries.Entry entry = entries.next();
    if (entry.isSnapshot()) {
      dropBlocks();
    }
    append(entry.bytes());
  }

  /** For state that was changed in ways that only a snapshot can hold. */
  void saveSnapshot() {
    StateWriter out = new StateWriter();
    state.writeSnapshot(out);
    dropBlocks();
    append(out.toBytes());
  }

  private void dropBlocks() {
    List<Bytes> old = new ArrayList<>();
    try (KeyValueIterator<Bytes, byte[]> blocks = store.range(key(0), null)) {
      blocks.forEachRemaining(block -> old.add(block.key));
    }
    old.forEach(key -> store.put(key, null));
    store.put(FIRST_BLOCK, key(nextBlock).get());
  }

  private void append(byte[] entry) {
    for (int from = 0; from < entry.length; from += BLOCK_BYTES) {
      int length = Math.min(BLOCK_BYTES, entry.length - from);
      byte[] block =
          ByteBuffer.allocate(1 + length)
              .put(from + length == entry.length ? LAST : MORE)
              .put(entry, from, length)
              .array();
      store.put(key(nextBlock++), block);
    }
  }

  private void replay() {
    ByteArrayOutputStream entry = new ByteArrayOutputStream();
    byte[] first = store.get(FIRST_BLOCK);
    nextBlock = first == null ? 0 : ByteBuffer.wrap(first).getLong();
    try (KeyValueIterator<Bytes, byte[]> blocks = store.range(key(nextBlock), null)) {
      while (blocks.hasNext()) {
        KeyValue<Bytes, byte[]> block = blocks.next();
        long number = ByteBuffer.wrap(block.key.get()).getLong();
        if (number != nextBlock) {
          throw new IncompatibleStateException(
              "Block "
                  + nextBlock
                  + " of "
                  + store.name()
                  + " is missing. Its changelog topic has lost records.");
        }
        nextBlock = number + 1;
        entry.write(block.value, 1, block.value.length - 1);
        if (block.value[0] == LAST) {
          entries.replay(entry.toByteArray());
          entry.reset();
        }
      }
    }
  }

  private static Bytes key(long block) {
    return Bytes.wrap(ByteBuffer.allocate(Long.BYTES).putLong(block).array());
  }
}
