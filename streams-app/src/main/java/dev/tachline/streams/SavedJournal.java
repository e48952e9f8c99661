package dev.tachline.streams;

import dev.tachline.core.state.Journaled;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** A task's journal as its changelog has it, opened while no topology runs. */
final class SavedJournal {
  private final TopicPartition changelog;
  private final KeyValueStore<Bytes, byte[]> blocks;
  private final ReadOnce state;
  private final Journal journal;

  /** Replays the changelog into {@code state}, which must be new. */
  SavedJournal(LogReader reader, TopicPartition changelog, long endOffset, Journaled state) {
    KeyValueStore<Bytes, byte[]> store = Stores.inMemoryKeyValueStore(changelog.toString()).get();
    reader.read(
        changelog, 0, endOffset, record -> store.put(Bytes.wrap(record.key()), record.value()));
    this.changelog = changelog;
    this.blocks = store;
    this.state = new ReadOnce(state);
    this.journal = Journal.restore(store, this.state);
  }

  ReadOnce.Mark markOf(String topic) {
    return state.markOf(topic);
  }

  /**
   * Replaces the journal with a snapshot of the state. It only appends to the changelog, so a state
   * folder or a standby that has the old journal catches up as after any absence.
   */
  void rewrite(LogWriter writer) {
    Map<Bytes, byte @Nullable []> records = new HashMap<>();
    try (KeyValueIterator<Bytes, byte[]> before = blocks.all()) {
      before.forEachRemaining(block -> records.put(block.key, null));
    }
    journal.saveSnapshot();
    try (KeyValueIterator<Bytes, byte[]> after = blocks.all()) {
      after.forEachRemaining(block -> records.put(block.key, block.value));
    }
    records.forEach(
        (key, value) -> writer.write(changelog.topic(), changelog.partition(), key.get(), value));
  }
}
