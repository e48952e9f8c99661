package dev.tachline.core.assembly;

/** Somewhere off the heap for blocks that this process will read back. */
public interface Scratch {
  /** Keeps the block, and returns what {@link #read} finds it by. */
  long write(byte[] block);

  byte[] read(long handle);
}
