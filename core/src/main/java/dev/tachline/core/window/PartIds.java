package dev.tachline.core.window;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/** Names the parts that one partition publishes. The clock keeps them unique across a reset. */
final class PartIds {
  private final String prefix;
  private long sequence;

  PartIds(String prefix) {
    this.prefix = prefix;
  }

  String next(long clockMicros) {
    return prefix + "-" + clockMicros / 1_000_000 + "-" + sequence++;
  }

  void write(StateWriter out) {
    out.number(sequence);
  }

  void read(StateReader in) {
    sequence = in.number();
  }
}
