package dev.tachline.streams;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.assembly.RequestStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds short entries back until {@link #flush}, which must come before each commit. Written
 * together and in the order of their keys, they cost far less than one at a time.
 */
final class HeldWrites implements RequestStore {
  /** Longer ones are mostly there to get off the heap. */
  private static final int MAX_ENTRY_BYTES = 256;

  private static final int MAX_ENTRIES = 8192;

  private final RequestStore store;
  private final Map<RequestHash, byte[]> held = new HashMap<>();

  HeldWrites(RequestStore store) {
    this.store = store;
  }

  @Override
  public byte @Nullable [] get(RequestHash key) {
    byte[] entry = held.get(key);
    return entry != null ? entry : store.get(key);
  }

  @Override
  public void put(RequestHash key, byte[] entry) {
    if (entry.length > MAX_ENTRY_BYTES) {
      held.remove(key);
      store.put(key, entry);
      return;
    }
    held.put(key, entry);
    if (held.size() >= MAX_ENTRIES) {
      flush();
    }
  }

  @Override
  public void remove(RequestHash key) {
    held.remove(key);
    store.remove(key);
  }

  void flush() {
    List<Map.Entry<RequestHash, byte[]>> entries = new ArrayList<>(held.entrySet());
    entries.sort((one, other) -> Long.compareUnsigned(one.getKey().high(), other.getKey().high()));
    for (Map.Entry<RequestHash, byte[]> entry : entries) {
      store.put(entry.getKey(), entry.getValue());
    }
    held.clear();
  }
}
