package dev.tachline.flink.state;

import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;

/** RocksDB for Flink's operator harness, whose own memory would have it flush at every write. */
public final class HarnessRocksDb {
  private HarnessRocksDb() {}

  public static EmbeddedRocksDBStateBackend create() {
    EmbeddedRocksDBStateBackend backend = new EmbeddedRocksDBStateBackend();
    backend.getMemoryConfiguration().setUseManagedMemory(false);
    return backend;
  }
}
