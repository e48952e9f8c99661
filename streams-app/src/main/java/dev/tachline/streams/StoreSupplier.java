package dev.tachline.streams;

import java.util.function.Function;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueStore;

/** Makes a store of our own from its name. */
record StoreSupplier(
    String name, String metricsScope, Function<String, KeyValueStore<Bytes, byte[]>> maker)
    implements KeyValueBytesStoreSupplier {
  @Override
  public KeyValueStore<Bytes, byte[]> get() {
    return maker.apply(name);
  }
}
