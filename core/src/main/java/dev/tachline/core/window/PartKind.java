package dev.tachline.core.window;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/** How a {@link PartBuffer} handles one kind of key and of mutable total. */
interface PartKind<K, V> {
  long startMicros(K key);

  long endMicros(K key);

  V empty();

  void merge(V into, V from);

  /** A high estimate of the heap that the total takes, and of its encoded size. */
  int weightBytes(V total);

  void writeKey(StateWriter out, K key);

  K readKey(StateReader in);

  void writeTotal(StateWriter out, V total);

  V readTotal(StateReader in);
}
