package dev.tachline.streams;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/**
 * Gives all RocksDB instances in the process one memory budget, Bloom filters and indexes included.
 * Public only because Kafka Streams makes it by name.
 */
public final class SharedRocksMemory implements RocksDBConfigSetter {
  private static final long MEBIBYTE = 1024 * 1024;

  /** Made on first use, by when Streams has loaded the native library. */
  private static final class Budget {
    static final Cache CACHE = new LRUCache(256 * MEBIBYTE, -1, false, 0.5);
    static final WriteBufferManager WRITE_BUFFERS = new WriteBufferManager(96 * MEBIBYTE, CACHE);

    private Budget() {}
  }

  @Override
  public void setConfig(String storeName, Options options, Map<String, Object> configs) {
    // The table that Streams sets up already has a Bloom filter.
    BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
    table.setBlockCache(Budget.CACHE);
    table.setCacheIndexAndFilterBlocks(true);
    table.setCacheIndexAndFilterBlocksWithHighPriority(true);
    options.setTableFormatConfig(table);
    options.setWriteBufferManager(Budget.WRITE_BUFFERS);
    options.setMemtablePrefixBloomSizeRatio(0.02);
    options.setMemtableWholeKeyFiltering(true);
    options.setKeepLogFileNum(2);
    options.setMaxLogFileSize(MEBIBYTE);
  }

  @Override
  public void close(String storeName, Options options) {
    // The budget outlives every store.
  }
}
