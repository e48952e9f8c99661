package dev.tachline.emitter;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Consecutive chunks of one request, as the caller stamped them. Reused, and linked in chains. */
final class Block {
  static final int CAPACITY = 64;
  static final int HEAP_BYTES = CAPACITY * (Long.BYTES + Integer.BYTES) + 80;

  final long[] nanos = new long[CAPACITY];

  /** Each chunk's tokens less one, so that the usual chunk need not touch it. */
  private final int[] extraTokens = new int[CAPACITY];

  private boolean allSingle = true;

  /** In a chain, the chunks are in the slots from this one until {@link #end}. */
  int first;

  int end;

  /** The position in the answer of the chunk at {@link #first}. */
  long firstIndex;

  @Nullable Block next;

  int size() {
    return end - first;
  }

  boolean isAllSingle() {
    return allSingle;
  }

  /** As the caller gave it, so it may be negative. */
  int count(int slot) {
    return extraTokens[slot] + 1;
  }

  void setCount(int slot, int tokens) {
    extraTokens[slot] = tokens - 1;
    allSingle = false;
  }

  void copy(Block from, int firstSlot, int endSlot) {
    System.arraycopy(from.nanos, firstSlot, nanos, firstSlot, endSlot - firstSlot);
    for (int slot = firstSlot; !from.allSingle && slot < endSlot; slot++) {
      if (from.count(slot) != 1) {
        setCount(slot, from.count(slot));
      }
    }
  }

  void clearCounts() {
    if (!allSingle) {
      Arrays.fill(extraTokens, 0);
      allSingle = true;
    }
  }
}
