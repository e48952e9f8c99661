package dev.tachline.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.assembly.RequestHash;
import java.time.Duration;
import java.util.Random;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RocksRequestStoreTest {
  private final KeyValueStore<Bytes, byte[]> store = Stores.inMemoryKeyValueStore("closed").get();
  private final RocksRequestStore closed = new RocksRequestStore(store);

  @ParameterizedTest
  @ValueSource(ints = {1, 262_143, 262_144, 262_145, 524_288, 3_000_000})
  void anEntryOfAnySizeComesBackWholeAndCanBeReplacedByAShortOne(int size) {
    byte[] entry = new byte[size];
    new Random(size).nextBytes(entry);

    closed.put(RequestHash.of("r"), entry);
    assertThat(closed.get(RequestHash.of("r"))).isEqualTo(entry);
    closed.put(RequestHash.of("r"), new byte[] {7});

    assertThat(closed.get(RequestHash.of("r"))).containsExactly(7);
    assertThat(closed.get(RequestHash.of("other"))).isNull();
  }

  @Test
  void removingTakesEveryPiece() {
    closed.put(RequestHash.of("r"), new byte[600_000]);

    closed.remove(RequestHash.of("r"));

    assertThat(store.approximateNumEntries()).isZero();
  }

  @Test
  void aSweepDeletesWhatMovedAwayThoughItNeverExpires() {
    closed.put(RequestHash.of("stays"), new byte[] {1});
    closed.put(RequestHash.of("moved"), new byte[600_000]);

    for (int second = 0; second < 2; second++) {
      closed.sweep(Duration.ofDays(1), entry -> false, RequestHash.of("moved")::equals);
    }

    assertThat(closed.get(RequestHash.of("stays"))).containsExactly(1);
    assertThat(store.approximateNumEntries()).isOne();
  }

  @Test
  void aKeyShowsThePartitionThatKafkaGivesItsId() {
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      String id = "r".repeat(i % 9) + (char) random.nextInt(0x800) + random.nextInt();
      int partitions = 1 + random.nextInt(1024);
      closed.put(RequestHash.of(id), new byte[] {1});
      Bytes key;
      try (KeyValueIterator<Bytes, byte[]> all = store.all()) {
        key = all.next().key;
      }
      store.delete(key);

      assertThat(RocksRequestStore.hashOf(key.get()).partitionAmong(partitions))
          .isEqualTo(Utils.toPositive(Utils.murmur2(id.getBytes(UTF_8))) % partitions);
    }
  }

  @Test
  void sweepsDeleteEveryPieceOfWhatExpiredAndNothingElse() {
    for (int i = 0; i < 1000; i++) {
      byte[] entry = new byte[i % 100 < 2 ? 600_000 : 8];
      entry[0] = (byte) (i % 2);
      closed.put(RequestHash.of("r" + i), entry);
    }

    for (int second = 0; second < 40; second++) {
      closed.sweep(Duration.ofDays(1), entry -> entry[0] == 0, hash -> false);
    }

    for (int i = 0; i < 1000; i++) {
      assertThat(closed.get(RequestHash.of("r" + i)) == null).as("r" + i).isEqualTo(i % 2 == 0);
    }
    assertThat(store.approximateNumEntries()).isEqualTo(500 + 10 * 2);
  }
}
