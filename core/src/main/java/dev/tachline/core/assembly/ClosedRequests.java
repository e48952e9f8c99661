package dev.tachline.core.assembly;

import org.jspecify.annotations.Nullable;

/** Where closed requests are remembered, off the heap, in the same transaction as the output. */
public interface ClosedRequests {
  byte @Nullable [] get(RequestHash id);

  void put(RequestHash id, byte[] entry);
}
