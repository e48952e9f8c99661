package dev.tachline.emitter;

import org.jspecify.annotations.Nullable;

/** Consecutive chunks of one request, as the caller stamped them. Reused, and linked in chains. */
final class Block {
  static final int CAPACITY = 32;
  static final int HEAP_BYTES = CAPACITY * (Long.BYTES + Integer.BYTES) + 80;

  final long[] nanos = new long[CAPACITY];
  final int[] counts = new int[CAPACITY];
  long firstIndex;
  int size;
  @Nullable Block next;

  boolean isFull() {
    return size == CAPACITY;
  }

  void add(int count, long stampNanos) {
    nanos[size] = stampNanos;
    counts[size++] = count;
  }
}
