package dev.tachline.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.state.KeyValueStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickMissStoreTest {
  @Test
  @SuppressWarnings({"deprecation", "removal"}) // The driver's constructors.
  void aValueIsFoundBeforeAndAfterItsCommitUntilItIsDeleted(@TempDir Path dir) {
    QuickMissStore store = (QuickMissStore) QuickMissStore.supplier("store").get();
    StreamsBuilder builder = new StreamsBuilder();
    builder.table(
        "in",
        Consumed.with(Serdes.Bytes(), Serdes.ByteArray()),
        Materialized.as(new StoreSupplier("store", "rocksdb", name -> store)));
    Properties settings = new Properties();
    settings.put("state.dir", dir.toString());
    settings.put("processing.guarantee", "exactly_once_v2");
    settings.put("enable.transactional.statestores", true);

    try (TopologyTestDriver driver = new TopologyTestDriver(builder.build(), settings)) {
      assertThat(driver.getAllStateStores()).containsKey("store");
      assertThat(store.get(key(1))).isNull();
      store.put(key(1), new byte[] {1});
      assertFound(store, 1);
      store.commit(Map.of());
      assertFound(store, 1);

      store.putAll(List.of(KeyValue.pair(key(2), new byte[] {2})));
      assertFound(store, 2);
      store.commit(Map.of());
      store.putIfAbsent(key(3), new byte[] {3});
      assertFound(store, 3);
      store.commit(Map.of());

      store.delete(key(1));
      assertThat(store.get(key(1))).isNull();
      assertFound(store, 2);
    }
  }

  private static void assertFound(KeyValueStore<Bytes, byte[]> store, int number) {
    assertThat(store.get(key(number))).containsExactly(number);
  }

  private static Bytes key(int number) {
    return Bytes.wrap(new byte[] {(byte) number});
  }
}
