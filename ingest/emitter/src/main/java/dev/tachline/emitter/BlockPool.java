package dev.tachline.emitter;

import org.jspecify.annotations.Nullable;

/** Lends blocks. It grows to the peak of the load, or to its limit, and then allocates no more. */
final class BlockPool {
  private final long limit;
  private @Nullable Block free;
  private long lent;

  BlockPool(long maxBytes) {
    limit = maxBytes / Block.HEAP_BYTES;
  }

  /** Null when all are lent. */
  synchronized @Nullable Block take() {
    if (lent >= limit) {
      return null;
    }
    Block block = free == null ? new Block() : free;
    free = block.next;
    block.next = null;
    lent++;
    return block;
  }

  void giveBack(@Nullable Block chain) {
    if (chain == null) {
      return;
    }
    int blocks = 1;
    Block last = chain;
    for (; last.next != null; last = last.next) {
      blocks++;
    }
    synchronized (this) {
      last.next = free;
      free = chain;
      lent -= blocks;
    }
  }

  synchronized boolean isRunningLow() {
    return lent > limit / 2;
  }
}
