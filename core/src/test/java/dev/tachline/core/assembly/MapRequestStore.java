package dev.tachline.core.assembly;

import java.util.HashMap;
import java.util.Map;

/** A store on the heap, which a test can look into. */
public final class MapRequestStore implements RequestStore {
  public final Map<RequestHash, byte[]> entries = new HashMap<>();
  private long bytesRead;

  @Override
  public byte[] get(RequestHash key) {
    byte[] entry = entries.get(key);
    bytesRead += entry == null ? 0 : entry.length;
    return entry;
  }

  @Override
  public void put(RequestHash key, byte[] entry) {
    entries.put(key, entry);
  }

  @Override
  public void remove(RequestHash key) {
    entries.remove(key);
  }

  long bytesRead() {
    return bytesRead;
  }
}
