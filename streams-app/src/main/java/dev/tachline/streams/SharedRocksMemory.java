package dev.tachline.streams;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.IndexType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/**
 * Gives all RocksDB instances in the process one memory budget, Bloom filters and indexes included,
 * and tunes them for look-ups that find nothing, which every new request makes. Public because
 * Kafka Streams makes it by name.
 */
public final class SharedRocksMemory implements RocksDBConfigSetter {
  private static final long MEBIBYTE = 1024 * 1024;

  /** Made on first use, by when Streams has loaded the native library. */
  private static final class Budget {
    static final Cache CACHE = new LRUCache(256 * MEBIBYTE, 4, false, 0.6);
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
    // A large file's filter in one piece outgrows its cache shard, and is read again and again.
    table.setIndexType(IndexType.kTwoLevelIndexSearch);
    table.setPartitionFilters(true);
    table.setPinTopLevelIndexAndFilter(true);
    options.setTableFormatConfig(table);
    // Streams leaves the filter out of the last level, which is where most ids are.
    options.setOptimizeFiltersForHits(false);
    options.setWriteBufferManager(Budget.WRITE_BUFFERS);
    // Each store holds at least one such block of the write budget, however little it writes.
    options.setArenaBlockSize(MEBIBYTE / 4);
    if (storeName.equals(JoinProcessor.REQUEST_STORE)) {
      options.setMemtablePrefixBloomSizeRatio(0.02);
      options.setMemtableWholeKeyFiltering(true);
    }
    options.setKeepLogFileNum(2);
    options.setMaxLogFileSize(MEBIBYTE);
  }

  @Override
  public void close(String storeName, Options options) {
    // The budget outlives every store.
  }
}
