package dev.tachline.streams;

import dev.tachline.core.join.PartitionJoin;
import java.util.concurrent.atomic.AtomicInteger;

/** Divides the heap among partitions. */
final class HeapShares {
  private final long heapBytes;
  private final int partitions;
  private final AtomicInteger running = new AtomicInteger();

  HeapShares(long heapBytes, int partitions) {
    this.heapBytes = heapBytes;
    this.partitions = partitions;
  }

  void partitionStarted() {
    running.incrementAndGet();
  }

  void partitionStopped() {
    running.decrementAndGet();
  }

  /**
   * Open requests share a third of the heap among the partitions that run here, so that more
   * instances hold more. Windows get a fixed share, since overflowing it costs only records.
   */
  PartitionJoin.Memory ofPartition() {
    return new PartitionJoin.Memory(
        () -> heapBytes / 3 / Math.max(1, running.get()), heapBytes / 10 / partitions);
  }
}
