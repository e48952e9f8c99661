package dev.tachline.flink.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyedStateTest {
  private static final byte[] OLD = {0};
  private static final byte[] RECENT = {1};

  private KeyedOneInputStreamOperatorTestHarness<Integer, Integer, Integer> harness;

  @AfterEach
  void close() throws Exception {
    harness.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyExpiredEntryIsSweptWithinAQuarterOfTheHorizon(boolean rocksDb) throws Exception {
    KeyedRequestStore store = new KeyedRequestStore(open(rocksDb).getKeyedStateBackend());
    List<RequestHash> hashes =
        IntStream.range(0, 2000).mapToObj(n -> RequestHash.of("r" + n)).toList();
    hashes.subList(0, 1000).forEach(hash -> store.put(hash, OLD));
    hashes.subList(1000, 2000).forEach(hash -> store.put(hash, RECENT));

    for (int second = 0; second <= Duration.ofHours(6).toSeconds(); second++) {
      store.sweep(Duration.ofHours(24), entry -> entry[0] == OLD[0]);
    }

    assertThat(hashes.stream().filter(hash -> store.get(hash) != null))
        .containsExactlyElementsOf(hashes.subList(1000, 2000));
  }

  @Test
  void aJournalRestoresEverythingAndStaysNearTheSizeOfItsState() throws Exception {
    KeyedStateStore store = open(true).getKeyedStateStore();
    for (int restart = 0; restart < 3; restart++) {
      Sum sum = new Sum();
      Journal journal = Journal.restore(store, sum);
      for (int save = 0; save < 100; save++) {
        sum.unsaved = 1;
        journal.save();
      }
    }
    Sum restored = new Sum();
    Journal.restore(store, restored);

    assertThat(restored.saved).isEqualTo(300);
    assertThat(restored.replays).isLessThan(30);
  }

  private AbstractStreamOperator<Integer> open(boolean rocksDb) throws Exception {
    StreamMap<Integer, Integer> operator = new StreamMap<>(value -> value);
    harness = new KeyedOneInputStreamOperatorTestHarness<>(operator, value -> value, Types.INT);
    harness.setStateBackend(rocksDb ? HarnessRocksDb.create() : new HashMapStateBackend());
    harness.open();
    operator.setCurrentKey(0);
    return operator;
  }

  /** A number whose every entry weighs 64 KiB. */
  private static final class Sum implements Journaled {
    private long saved;
    private long unsaved;
    private int replays;

    @Override
    public void writeChanges(StateWriter out) {
      write(out, unsaved);
    }

    @Override
    public void writeSnapshot(StateWriter out) {
      write(out, saved + unsaved);
    }

    private void write(StateWriter out, long value) {
      out.number(value);
      out.bytes(new byte[64 * 1024]);
      saved += unsaved;
      unsaved = 0;
    }

    @Override
    public void replay(StateReader in) {
      saved += in.number();
      replays++;
    }
  }
}
