package dev.tachline.bench.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.bench.load.Feeder;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.throughput.Backlog;
import dev.tachline.bench.throughput.TopologyMeter;
import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.state.StateWriter;
import dev.tachline.streams.SharedRocksMemory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.VectorMemTableConfig;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * Fills the duplicate store of a topology that has yet to start. Sending that many requests would
 * take too long, so this writes their entries into its RocksDB folders, with the product's
 * settings. RocksDB flushes and compacts them as it would in service.
 */
final class ClosedIds {
  private static final String STORE = "requests";
  private static final int REPEATS = 1000;
  private static final int BATCH_ENTRIES = 10_000;

  private ClosedIds() {}

  /**
   * Returns the backlog with some of the ids sent again at its end. Unless the topology finds every
   * one of them in its store, it publishes too many requests and the run fails.
   */
  static Backlog fill(Backlog backlog, Path stateDir, long ids) throws IOException {
    RocksDB.loadLibrary();
    for (int partition = 0; partition < Backlog.PARTITIONS; partition++) {
      Path task = stateDir.resolve(TopologyMeter.group(backlog)).resolve("0_" + partition);
      try {
        fill(Files.createDirectories(task.resolve("rocksdb").resolve(STORE)), partition, ids);
      } catch (RocksDBException e) {
        throw new BenchFailure("Could not fill the duplicate store.", e);
      }
    }
    var topics = backlog.topics();
    try (Feeder feeder = new Feeder(backlog.bootstrapServers(), Backlog.registry(topics), topics)) {
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        feeder.send(repeatOf(idOf(ids * repeat / REPEATS)));
      }
      feeder.flush();
    }
    Totals totals = backlog.totals().plus(new Totals(REPEATS, 0, 0, 0, 0, 0, 0));
    return new Backlog(backlog.bootstrapServers(), topics, totals);
  }

  private static void fill(Path folder, int partition, long ids) throws RocksDBException {
    byte[] entry = completeEntry();
    ByteBuffer key = ByteBuffer.allocate(2 * Long.BYTES);
    try (BloomFilter filter = new BloomFilter();
        Options options = new Options();
        RocksDB store = RocksDB.open(configure(options, filter), folder.toString());
        WriteOptions unlogged = new WriteOptions();
        FlushOptions flush = new FlushOptions();
        WriteBatch batch = new WriteBatch()) {
      unlogged.setDisableWAL(true);
      for (long number = 0; number < ids; number++) {
        String id = idOf(number);
        if (Utils.toPositive(Utils.murmur2(id.getBytes(UTF_8))) % Backlog.PARTITIONS == partition) {
          RequestHash hash = RequestHash.of(id);
          batch.put(key.clear().putLong(hash.high()).putLong(hash.low()).array(), entry);
        }
        if (number % BATCH_ENTRIES == 0 || number == ids - 1) {
          store.write(unlogged, batch);
          batch.clear();
        }
      }
      store.flush(flush);
    }
  }

  /** What Kafka Streams sets, and then what the product does. */
  private static Options configure(Options options, BloomFilter filter) {
    options.setCreateIfMissing(true);
    options.setTableFormatConfig(new BlockBasedTableConfig().setFilterPolicy(filter));
    options.setCompactionStyle(CompactionStyle.UNIVERSAL);
    options.setCompressionType(CompressionType.NO_COMPRESSION);
    options.setWriteBufferSize(16 * Figures.MEBIBYTE);
    options.setMaxWriteBufferNumber(3);
    new SharedRocksMemory().setConfig(STORE, options, Map.of());
    // Quicker to fill, and gives the same files.
    options.setMemTableConfig(new VectorMemTableConfig());
    options.setAllowConcurrentMemtableWrite(false);
    return options;
  }

  /** A request that was complete and untraced, and closed after half a day of running. */
  private static byte[] completeEntry() {
    StateWriter out = new StateWriter();
    out.number(Duration.ofHours(12).toNanos() / 1000);
    out.flag(false);
    out.optionalBytes(null);
    out.flag(false);
    return out.toBytes();
  }

  private static String idOf(long number) {
    return "closed-" + number;
  }

  @SuppressWarnings("NullAway") // Java 17 hides @Nullable on an array in another module's record.
  private static Event repeatOf(String id) {
    return new Event.Request(
        id,
        System.currentTimeMillis() * 1000,
        null,
        null,
        null,
        null,
        Attribution.of("llama-8b", null),
        Outcome.of(Status.OK, StatedTokens.of(1L, 1L)));
  }
}
