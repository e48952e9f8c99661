package dev.tachline.sinks;

import static java.util.Objects.requireNonNull;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.wire.WireFormat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves records from the output topics to the store, one batch at a time.
 *
 * <p>It joins no consumer group, so after a crash there is no dead member to wait for. Any failure
 * drops the batch in hand, and the next step starts again from the offsets in the store.
 */
final class Copier implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Copier.class);
  private static final Duration IDLE_POLL = Duration.ofSeconds(1);
  private static final Duration BUSY_POLL = Duration.ofMillis(10);
  private static final Duration LAG_INTERVAL = Duration.ofSeconds(1);
  private static final Duration TIDY_INTERVAL = Duration.ofMinutes(1);
  private static final Duration ERASED_WARNING_INTERVAL = Duration.ofMinutes(10);

  private final Store store;
  private final Upkeep upkeep;
  private final SinkMetrics metrics;
  private final OutputLogs logs;
  private final Positions positions;
  private final BatchReader reader;

  private boolean positioned;
  private long lagDueNanos = System.nanoTime();
  private long erasedWarningDueNanos = System.nanoTime();
  private long tidyDueNanos = System.nanoTime() + TIDY_INTERVAL.toNanos();

  Copier(
      Store store, Map<String, String> kafka, Topics topics, WireFormat wire, SinkMetrics metrics) {
    this.store = store;
    upkeep = new Upkeep(store, metrics::setPendingParts);
    this.metrics = metrics;
    BatchDecoder decoder = new BatchDecoder(topics, wire);
    logs = new OutputLogs(kafka, decoder.topics());
    positions = new Positions(store, logs, topics);
    try {
      reader = new BatchReader(kafka, decoder);
    } catch (RuntimeException e) {
      logs.close();
      throw e;
    }
  }

  /** Stores one batch, or finds that there is nothing to store. */
  void step() {
    try {
      copyBatch();
    } catch (StoreException | RegistryUnavailableException e) {
      // The brokers still answer, so the lag can show the outage.
      measureLag();
      throw e;
    }
  }

  @Override
  public void close() {
    try (logs) {
      reader.close();
    }
  }

  private void copyBatch() {
    if (!positioned) {
      positions.load();
      reader.startAt(positions.all());
      measureLag();
    }
    positioned = false;
    BatchReader.Read read = reader.next(upkeep.isRollingUp() ? BUSY_POLL : IDLE_POLL);
    // After the read, so that records of a recreated topic never get in at the old one's offsets.
    boolean samePartitions = positions.verify();
    List<OffsetTable.Advance> advances =
        positions.advancesTo(partition -> requireNonNull(read.nextOffsets().get(partition)));
    if (!advances.isEmpty()) {
      Optional<Store.Written> written = store.write(read.batch(), advances);
      if (written.isEmpty()) {
        return;
      }
      metrics.stored(read.batch(), written.get().resentRequests());
      warnOfErased(read.batch());
    }
    positions.moved(advances);
    read.outOfRange()
        .forEach(
            (partition, offset) -> reader.seek(partition, positions.resumeFrom(partition, offset)));
    positioned = samePartitions;
    keepHouse(read);
  }

  private void keepHouse(BatchReader.Read read) {
    if (System.nanoTime() - lagDueNanos >= 0) {
      measureLag();
    }
    upkeep.runIfDue(read.behind());
    if (read.batch().rows() == 0 && System.nanoTime() - tidyDueNanos >= 0) {
      tidyDueNanos = System.nanoTime() + TIDY_INTERVAL.toNanos();
      store.tidy();
    }
  }

  private void warnOfErased(Batch batch) {
    if (!batch.fleetOnly.isEmpty() && System.nanoTime() - erasedWarningDueNanos >= 0) {
      erasedWarningDueNanos = System.nanoTime() + ERASED_WARNING_INTERVAL.toNanos();
      LOG.warn(
          "Requests come under the name of an erased tenant, and are neither stored nor billed. The table erased_tenants counts them. If the name has a new owner, run tachline erase --readmit.");
    }
  }

  private void measureLag() {
    if (!positions.all().isEmpty()) {
      metrics.setLagRecords(positions.lagRecords());
    }
    lagDueNanos = System.nanoTime() + LAG_INTERVAL.toNanos();
  }
}
