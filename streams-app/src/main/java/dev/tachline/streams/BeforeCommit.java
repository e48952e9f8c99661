package dev.tachline.streams;

import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * Runs an action inside the transaction, just before Kafka Streams commits it.
 *
 * <p>Streams has no such hook: punctuators are not tied to commits, and a store's own commit comes
 * too late. But it flushes every store's cache first. So {@link #arm} leaves an entry in a cached
 * store, and the action runs when the flush passes that entry to the {@link TriggerStore} beneath.
 * The action may write to uncached stores, and cannot forward.
 */
final class BeforeCommit {
  private static final Bytes KEY = Bytes.wrap(new byte[] {0});
  private static final byte[] VALUE = {0};

  private final KeyValueStore<Bytes, byte[]> cached;
  private boolean armed;

  BeforeCommit(ProcessorContext<?, ?> context, String storeName, Runnable action) {
    this.cached = context.getStateStore(storeName);
    TriggerStore.listen(
        cached,
        () -> {
          armed = false;
          action.run();
        });
  }

  static StoreBuilder<KeyValueStore<Bytes, byte[]>> store(String name) {
    return Stores.keyValueStoreBuilder(
            TriggerStore.supplier(name), Serdes.Bytes(), Serdes.ByteArray())
        .withCachingEnabled()
        .withLoggingDisabled();
  }

  /** Asks for the action. Call it only between changes, since a full cache flushes at once. */
  void arm() {
    if (!armed) {
      armed = true;
      cached.put(KEY, VALUE);
    }
  }
}
