package dev.tachline.core.assembly;

import org.jspecify.annotations.Nullable;

/** A set of request ids that holds only their hashes, and a number for those that have one. */
final class HashedIds {
  /** Pairs of words. The second has its lowest bit set, so a zero there marks a free slot. */
  private long[] slots = new long[1024];

  /** One for each slot, made when the first is set. */
  private int @Nullable [] tags;

  private int size;

  boolean contains(String requestId) {
    RequestHash hash = RequestHash.of(requestId);
    return slots[find(hash.high(), hash.low() | 1) + 1] != 0;
  }

  /** The most that this takes for its size: while it grows, with the old table beside the new. */
  long weightBytes() {
    return size * (tags == null ? 64L : 80L);
  }

  /** 0 for an id that has none, or is not here. */
  int tagOf(String requestId) {
    RequestHash hash = RequestHash.of(requestId);
    return tags == null ? 0 : tags[find(hash.high(), hash.low() | 1) / 2];
  }

  /** Adds the id, or changes its tag to one other than 0. */
  void add(String requestId, int tag) {
    if (size * 8L >= slots.length * 3L) {
      long[] old = slots;
      int[] oldTags = tags;
      slots = new long[old.length * 2];
      tags = null;
      size = 0;
      for (int i = 0; i < old.length; i += 2) {
        if (old[i + 1] != 0) {
          put(old[i], old[i + 1], oldTags == null ? 0 : oldTags[i / 2]);
        }
      }
    }
    RequestHash hash = RequestHash.of(requestId);
    put(hash.high(), hash.low() | 1, tag);
  }

  private void put(long high, long low, int tag) {
    int slot = find(high, low);
    size += slots[slot + 1] == 0 ? 1 : 0;
    slots[slot] = high;
    slots[slot + 1] = low;
    if (tag != 0) {
      tags = tags == null ? new int[slots.length / 2] : tags;
      tags[slot / 2] = tag;
    }
  }

  private int find(long high, long low) {
    int mask = slots.length - 2;
    int slot = (int) high & mask;
    while (slots[slot + 1] != 0 && (slots[slot] != high || slots[slot + 1] != low)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }
}
