package dev.tachline.core.assembly;

/** A set of request ids that holds only their hashes, in one array. */
final class HashedIds {
  /** Pairs of words. The second has its lowest bit set, so a zero there marks a free slot. */
  private long[] slots = new long[1024];

  private int size;

  boolean contains(String requestId) {
    RequestHash hash = RequestHash.of(requestId);
    return slots[find(hash.high(), hash.low() | 1) + 1] != 0;
  }

  void add(String requestId) {
    if (size * 8L >= slots.length * 3L) {
      long[] old = slots;
      slots = new long[old.length * 2];
      size = 0;
      for (int i = 0; i < old.length; i += 2) {
        if (old[i + 1] != 0) {
          put(old[i], old[i + 1]);
        }
      }
    }
    RequestHash hash = RequestHash.of(requestId);
    put(hash.high(), hash.low() | 1);
  }

  private void put(long high, long low) {
    int slot = find(high, low);
    size += slots[slot + 1] == 0 ? 1 : 0;
    slots[slot] = high;
    slots[slot + 1] = low;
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
