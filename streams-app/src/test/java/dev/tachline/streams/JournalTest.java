package dev.tachline.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
  private final KeyValueStore<Bytes, byte[]> store = Stores.inMemoryKeyValueStore("journal").get();

  /** A counter whose changes are padded to a chosen size. */
  private static final class Total implements Journaled {
    long total;
    long saved;
    int paddingBytes;

    @Override
    public void writeChanges(StateWriter out) {
      out.bytes(new byte[paddingBytes]);
      out.number(total - saved);
      saved = total;
    }

    @Override
    public void writeSnapshot(StateWriter out) {
      saved = 0;
      writeChanges(out);
    }

    @Override
    public void replay(StateReader in) {
      in.bytes();
      total += in.number();
      saved = total;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100_000, 700_000})
  void restartsAtAnyPointRebuildTheStateFromABoundedStore(int paddingBytes) {
    int saves = paddingBytes == 0 ? 5000 : 100;
    for (int done = 0; done < saves; ) {
      Total state = new Total();
      state.paddingBytes = paddingBytes;
      Journal journal = Journal.restore(store, state);
      assertThat(state.total).isEqualTo(done);
      for (int i = 0; i < 7; i++, done++) {
        state.total++;
        journal.save();
      }
    }

    List<Integer> blocks = new ArrayList<>();
    try (KeyValueIterator<Bytes, byte[]> all = store.all()) {
      all.forEachRemaining(block -> blocks.add(block.value.length));
    }
    assertThat(blocks).hasSizeLessThan(2100).allMatch(bytes -> bytes < 300_000);
    assertThat(blocks.stream().mapToInt(bytes -> bytes).sum()).isLessThan(7_000_000);
  }

  @Test
  void blocksWhoseDeletionWasMissedAreNotReplayed() {
    Total state = new Total();
    state.paddingBytes = 1_000_000;
    Journal journal = Journal.restore(store, state);
    state.total++;
    journal.save();
    List<KeyValue<Bytes, byte[]>> stale = new ArrayList<>();
    try (KeyValueIterator<Bytes, byte[]> all = store.all()) {
      all.forEachRemaining(stale::add);
    }
    for (int i = 0; i < 9; i++) {
      state.total++;
      journal.save();
    }
    assertThat(store.get(stale.get(0).key)).isNull();
    store.putAll(stale);

    Total restored = new Total();
    Journal.restore(store, restored);

    assertThat(restored.total).isEqualTo(10);
  }

  @Test
  void aMissingBlockIsNotPassedOver() {
    Journal journal = Journal.restore(store, new Total());
    journal.save();
    journal.save();
    journal.save();
    store.delete(Bytes.wrap(ByteBuffer.allocate(8).putLong(1).array()));

    assertThatThrownBy(() -> Journal.restore(store, new Total()))
        .hasMessageContaining("Block 1 of journal is missing");
  }
}
