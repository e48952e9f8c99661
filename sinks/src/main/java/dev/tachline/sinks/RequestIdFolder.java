package dev.tachline.sinks;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.sinks.sql.Transaction;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status.Code;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An index from request id to sequence number, in RocksDB beside a DuckDB file. DuckDB's own
 * indexes must fit in memory, and without one each batch would scan the whole table.
 *
 * <p>It holds nothing that the table does not. It follows committed rows only, and notes how far it
 * has got, so it catches up after a crash and is rebuilt if it is missing, damaged or another
 * file's.
 */
final class RequestIdFolder implements RequestIndex {
  private static final Logger LOG = LoggerFactory.getLogger(RequestIdFolder.class);
  private static final byte[] MARK = {0};
  private static final int SLICE = 100_000;
  private static final long CACHE_BYTES = 64 << 20;
  private static final long BUFFER_BYTES = 16 << 20;

  private final Path folder;
  private @Nullable RocksDB rocks;

  /** What the latest write added, if it was committed. It spares reading those rows back. */
  private List<Entry> latest = List.of();

  RequestIdFolder(Path folder) {
    this.folder = folder;
  }

  @Override
  public List<StoredRequest> find(Transaction transaction, List<String> ids) throws SQLException {
    List<Long> sequences = new ArrayList<>();
    try {
      for (byte[] found :
          caughtUp(transaction).multiGetAsList(ids.stream().map(RequestIdFolder::key).toList())) {
        if (found != null) {
          sequences.add(ByteBuffer.wrap(found).getLong());
        }
      }
    } catch (RocksDBException e) {
      throw failure(e);
    }
    List<StoredRequest> rows = new ArrayList<>();
    for (KeyRun run : KeyRun.ofSequences(sequences)) {
      rows.addAll(
          transaction.list(
              "SELECT * FROM requests WHERE " + KeyRun.condition("sequence"),
              run.values(),
              RequestColumns::read));
    }
    return rows;
  }

  @Override
  public void adding(List<StoredRequest> rows) {
    latest =
        rows.stream()
            .map(row -> new Entry(key(row.request().requestId()), row.sequence()))
            .toList();
  }

  @Override
  public void forget(Transaction transaction, long after, long through, @Nullable String tenant)
      throws SQLException {
    try {
      RocksDB index = caughtUp(transaction);
      try (WriteBatch changes = new WriteBatch()) {
        for (Entry entry : entries(transaction, after, through, tenant)) {
          changes.delete(entry.key());
        }
        write(index, changes);
      }
    } catch (RocksDBException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    if (rocks != null) {
      rocks.close();
      rocks = null;
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  private record Entry(byte[] key, long sequence) {}

  private RocksDB caughtUp(Transaction transaction) throws SQLException, RocksDBException {
    long taken = transaction.number("SELECT taken FROM request_sequence");
    RocksDB index = rocks != null ? rocks : openFor(transaction, taken);
    byte[] mark = index.get(MARK);
    long done =
        mark != null
            ? ByteBuffer.wrap(mark).getLong()
            : transaction.number("SELECT expired FROM request_sequence");
    while (done < taken) {
      long through = Math.min(taken, done + SLICE);
      try (WriteBatch changes = new WriteBatch()) {
        List<Entry> entries =
            new ArrayList<>(
                isLatest(transaction, done, through)
                    ? latest
                    : entries(transaction, done, through, null));
        // In order, each key is inserted beside the one before.
        entries.sort((one, other) -> Arrays.compareUnsigned(one.key(), other.key()));
        for (Entry entry : entries) {
          changes.put(
              entry.key(), ByteBuffer.allocate(Long.BYTES).putLong(entry.sequence()).array());
        }
        changes.put(MARK, mark(transaction, through));
        write(index, changes);
      }
      done = through;
    }
    return index;
  }

  /**
   * A write that was undone gave its sequence numbers back. The next write replaces its entries,
   * but repricing takes numbers and adds no row.
   */
  private boolean isLatest(Transaction transaction, long after, long through) throws SQLException {
    return !latest.isEmpty()
        && latest.get(0).sequence() == after + 1
        && latest.get(latest.size() - 1).sequence() == through
        && transaction.number("SELECT count(*) FROM requests WHERE sequence = ?", through) > 0;
  }

  private RocksDB openFor(Transaction transaction, long taken)
      throws SQLException, RocksDBException {
    RocksDB.loadLibrary();
    RocksDB index = open();
    rocks = index;
    byte[] mark = index.get(MARK);
    if (mark != null) {
      long done = ByteBuffer.wrap(mark).getLong();
      if (done > taken || !Arrays.equals(mark, mark(transaction, done))) {
        LOG.info("The index at {} does not match the store, and is being rebuilt.", folder);
        destroy();
        index = open();
        rocks = index;
      }
    }
    return index;
  }

  /** How far the index has got, and when that row was stored, which tells this file from others. */
  private static byte[] mark(Transaction transaction, long sequence) throws SQLException {
    long storedMicros =
        transaction.number(
            "SELECT max(stored_us) FROM requests WHERE sequence > ? AND sequence <= ?",
            sequence - 100,
            sequence);
    return ByteBuffer.allocate(2 * Long.BYTES).putLong(sequence).putLong(storedMicros).array();
  }

  private RocksDB open() throws RocksDBException {
    try (LRUCache cache = new LRUCache(CACHE_BYTES);
        BloomFilter filter = new BloomFilter(10);
        Options options = new Options()) {
      options.setCreateIfMissing(true).setWriteBufferSize(BUFFER_BYTES).setMaxOpenFiles(512);
      options.setCompressionType(CompressionType.NO_COMPRESSION);
      // Nearly every id that is looked up is new.
      options.setMemtableWholeKeyFiltering(true).setMemtablePrefixBloomSizeRatio(0.05);
      options.setInfoLogLevel(InfoLogLevel.ERROR_LEVEL).setKeepLogFileNum(1);
      options.setTableFormatConfig(
          new BlockBasedTableConfig()
              .setBlockCache(cache)
              .setFilterPolicy(filter)
              .setCacheIndexAndFilterBlocks(true)
              .setIndexType(IndexType.kTwoLevelIndexSearch)
              .setPartitionFilters(true));
      return RocksDB.open(options, folder.toString());
    }
  }

  private void destroy() throws RocksDBException {
    close();
    try (Options options = new Options()) {
      RocksDB.destroyDB(folder.toString(), options);
    }
  }

  /** The next use opens the index again, or starts a new one if this one is damaged. */
  private SQLException failure(RocksDBException cause) {
    close();
    if (cause.getStatus() != null && cause.getStatus().getCode() == Code.Corruption) {
      try {
        destroy();
      } catch (RocksDBException e) {
        cause.addSuppressed(e);
      }
    }
    return new SQLException(
        "its index of request ids at " + folder + " failed: " + cause.getMessage(), cause);
  }

  private static List<Entry> entries(
      Transaction transaction, long after, long through, @Nullable String tenant)
      throws SQLException {
    return transaction.list(
        "SELECT request_id, sequence FROM requests WHERE sequence > ? AND sequence <= ?"
            + (tenant == null ? "" : " AND tenant = ?"),
        tenant == null ? List.of(after, through) : List.of(after, through, tenant),
        row -> new Entry(key(row.text("request_id")), row.int64("sequence")));
  }

  /** With no log, a crash takes the entries and the mark back together. */
  private static void write(RocksDB index, WriteBatch changes) throws RocksDBException {
    try (WriteOptions options = new WriteOptions()) {
      index.write(options.setDisableWAL(true), changes);
    }
  }

  private static byte[] key(String requestId) {
    RequestHash hash = RequestHash.of(requestId);
    return ByteBuffer.allocate(2 * Long.BYTES).putLong(hash.high()).putLong(hash.low()).array();
  }
}
