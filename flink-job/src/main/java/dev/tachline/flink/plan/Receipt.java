package dev.tachline.flink.plan;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.topics.range.Offsets;
import java.io.Serializable;
import java.util.List;

/**
 * Written with each transaction, and kept in its checkpoint. State and output belong together
 * exactly when their receipts are equal.
 *
 * @param sequence counts the transactions of a prefix
 * @param writer a random number that tells two jobs from one savepoint apart
 * @param nextOffsets how far each events partition has been read
 */
public record Receipt(long sequence, long writer, long writtenMillis, List<Long> nextOffsets)
    implements Serializable {

  public byte[] encode() {
    StateWriter out = new StateWriter();
    out.number(sequence);
    out.number(writer);
    out.number(writtenMillis);
    Offsets.write(out, nextOffsets);
    return out.toBytes();
  }

  public static Receipt decode(byte[] bytes) {
    StateReader in = new StateReader(bytes);
    return new Receipt(in.number(), in.number(), in.number(), Offsets.read(in));
  }
}
