package dev.tachline.core.assembly;

import org.jspecify.annotations.Nullable;

/** Keeps what is known of requests off the heap, in the same transaction as the output. */
public interface RequestStore {
  byte @Nullable [] get(RequestHash key);

  void put(RequestHash key, byte[] entry);

  void remove(RequestHash key);
}
