package dev.tachline.streams;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.internals.RocksDBStore;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;

/**
 * Kafka Streams' own RocksDB store, which asks the Bloom filters before it reads. RocksDB's Java
 * binding throws and catches a C++ exception for each key that a read does not find. That costs
 * twice as much as the search, and every new request is such a key.
 */
final class QuickMissStore extends RocksDBStore {
  private static final String METRICS_SCOPE = "rocksdb";

  private @Nullable RocksDB database;

  /** Until they are committed, writes wait in a buffer that the filters know nothing of. */
  private boolean hasUncommittedValues;

  private QuickMissStore(String name) {
    super(name, METRICS_SCOPE);
  }

  static KeyValueBytesStoreSupplier supplier(String name) {
    return new StoreSupplier(name, METRICS_SCOPE, QuickMissStore::new);
  }

  @Override
  public void init(StateStoreContext context, StateStore root) {
    super.init(context, root);
    try {
      Field field = RocksDBStore.class.getDeclaredField("db");
      field.setAccessible(true);
      database = (RocksDB) field.get(this);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This version of Kafka Streams hides its RocksDB.", e);
    }
  }

  @Override
  public synchronized byte @Nullable [] get(Bytes key) {
    boolean filtersKnow = !hasUncommittedValues && isOpen();
    return filtersKnow && database != null && !database.keyMayExist(key.get(), null)
        ? null
        : super.get(key);
  }

  @Override
  public synchronized void put(Bytes key, byte @Nullable [] value) {
    hasUncommittedValues |= value != null;
    super.put(key, value);
  }

  @Override
  public synchronized void putAll(List<KeyValue<Bytes, byte[]>> entries) {
    hasUncommittedValues = true;
    super.putAll(entries);
  }

  @Override
  public synchronized void commit(Map<TopicPartition, Long> changelogOffsets) {
    super.commit(changelogOffsets);
    hasUncommittedValues = false;
  }
}
