package dev.tachline.streams;

import dev.tachline.core.state.IncompatibleStateException;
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

/**
 * Keeps heap state in a logged store as numbered blocks, many requests to a block. Each save
 * appends the changes. Once those outweigh the last snapshot a new one replaces them all, so the
 * cost stays linear in the changes and a restart reads little more than the state.
 */
final class Journal {
  private static final int BLOCK_BYTES = 256 * 1024;
  private static final long SLACK_BYTES = 4 * 1024 * 1024;

  /** What a block costs beside its bytes, so that many tiny saves lead to a snapshot too. */
  private static final int BLOCK_OVERHEAD_BYTES = 2048;

  private static final byte MORE = 0;
  private static final byte LAST = 1;

  /**
   * Holds the number of the snapshot's first block. An instance that was away for long can miss the
   * deletion of older blocks, because compaction drops tombstones, and must not replay them.
   */
  private static final Bytes FIRST_BLOCK = Bytes.wrap(new byte[] {0});

  private final KeyValueStore<Bytes, byte[]> store;
  private final Journaled state;

  private long nextBlock;
  private long totalBytes;
  private long snapshotBytes;

  private Journal(KeyValueStore<Bytes, byte[]> store, Journaled state) {
    this.store = store;
    this.state = state;
  }

  /** Replays what the store holds into {@code state}, which must be new. */
  static Journal restore(KeyValueStore<Bytes, byte[]> store, Journaled state) {
    Journal journal = new Journal(store, state);
    journal.replay();
    return journal;
  }

  void save() {
    StateWriter out = new StateWriter();
    if (totalBytes <= 2 * snapshotBytes + SLACK_BYTES) {
      state.writeChanges(out);
      append(out.toBytes());
      return;
    }
    // Both halves are in one transaction, so no reader sees one without the other.
    List<Bytes> old = new ArrayList<>();
    try (KeyValueIterator<Bytes, byte[]> blocks = store.range(key(0), null)) {
      blocks.forEachRemaining(block -> old.add(block.key));
    }
    old.forEach(key -> store.put(key, null));
    store.put(FIRST_BLOCK, key(nextBlock).get());
    totalBytes = 0;
    state.writeSnapshot(out);
    append(out.toBytes());
    snapshotBytes = totalBytes;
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
      totalBytes += block.length + BLOCK_OVERHEAD_BYTES;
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
        totalBytes += block.value.length + BLOCK_OVERHEAD_BYTES;
        entry.write(block.value, 1, block.value.length - 1);
        if (block.value[0] == LAST) {
          state.restore(entry.toByteArray());
          entry.reset();
          snapshotBytes = snapshotBytes == 0 ? totalBytes : snapshotBytes;
        }
      }
    }
  }

  private static Bytes key(long block) {
    return Bytes.wrap(ByteBuffer.allocate(Long.BYTES).putLong(block).array());
  }
}
