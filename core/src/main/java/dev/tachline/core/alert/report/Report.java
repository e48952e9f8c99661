package dev.tachline.core.alert.report;

import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;

/** One message from a partition's {@link Lookout}. Each partition's must be read in order. */
public sealed interface Report permits Digest, Census {
  int DIGEST = 0;
  int CENSUS = 1;

  /** The log's time that it describes. */
  long timeMicros();

  void write(StateWriter out);

  default byte[] encode() {
    StateWriter out = new StateWriter();
    out.number(this instanceof Census ? CENSUS : DIGEST);
    write(out);
    return out.toBytes();
  }

  static Report decode(byte[] bytes) {
    return StateReader.read(bytes, Report::read);
  }

  private static Report read(StateReader in) {
    int kind = in.integer();
    return switch (kind) {
      case DIGEST -> Digest.read(in);
      case CENSUS -> Census.read(in);
      default ->
          throw new IncompatibleStateException(
              "An internal topic holds a report of kind "
                  + kind
                  + ", which only a newer Tachline can read.");
    };
  }
}
