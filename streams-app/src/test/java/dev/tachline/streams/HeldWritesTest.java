package dev.tachline.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.assembly.RequestHash;
import java.util.Random;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Test;

class HeldWritesTest {
  private final RocksRequestStore beneath = store();
  private final HeldWrites held = new HeldWrites(beneath);

  @Test
  void readsAndFlushesGiveWhatWritingAtOnceWould() {
    RocksRequestStore direct = store();
    Random random = new Random(1);
    for (int step = 1; step <= 5000; step++) {
      RequestHash key = RequestHash.of("r" + random.nextInt(20));
      byte[] entry = new byte[random.nextBoolean() ? 8 : 1000];
      random.nextBytes(entry);
      if (random.nextInt(4) == 0) {
        held.remove(key);
        direct.remove(key);
      } else {
        held.put(key, entry);
        direct.put(key, entry);
      }
      assertThat(held.get(key)).isEqualTo(direct.get(key));
      if (step % 50 == 0) {
        held.flush();
        for (int id = 0; id < 20; id++) {
          RequestHash each = RequestHash.of("r" + id);
          assertThat(beneath.get(each)).isEqualTo(direct.get(each));
        }
      }
    }
  }

  @Test
  void longEntriesAndManyShortOnesDoNotWaitOnTheHeap() {
    held.put(RequestHash.of("long"), new byte[1000]);
    assertThat(beneath.get(RequestHash.of("long"))).hasSize(1000);

    for (int id = 0; id < 10_000; id++) {
      held.put(RequestHash.of("r" + id), new byte[] {1});
    }
    assertThat(beneath.get(RequestHash.of("r0"))).containsExactly(1);
  }

  private static RocksRequestStore store() {
    return new RocksRequestStore(Stores.inMemoryKeyValueStore("closed").get());
  }
}
