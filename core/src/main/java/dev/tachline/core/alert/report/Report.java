package dev.tachline.core.alert.report;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/** One message from a partition's {@link Lookout}. Each partition's must be read in order. */
public sealed interface Report permits Digest, Census {
  /** The log's time that it describes. */
  long timeMicros();

  void write(StateWriter out);

  default byte[] encode() {
    StateWriter out = new StateWriter();
    out.flag(this instanceof Census);
    write(out);
    return out.toBytes();
  }

  static Report decode(byte[] bytes) {
    return StateReader.read(bytes, in -> in.flag() ? Census.read(in) : Digest.read(in));
  }
}
