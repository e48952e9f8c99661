package dev.tachline.core.sketch;

import static com.datadoghq.sketch.ddsketch.encoding.VarEncodingHelper.decodeSignedVarLong;
import static com.datadoghq.sketch.ddsketch.encoding.VarEncodingHelper.decodeUnsignedVarLong;
import static com.datadoghq.sketch.ddsketch.encoding.VarEncodingHelper.encodeSignedVarLong;
import static com.datadoghq.sketch.ddsketch.encoding.VarEncodingHelper.encodeUnsignedVarLong;
import static com.datadoghq.sketch.ddsketch.encoding.VarEncodingHelper.encodeVarDouble;

import com.datadoghq.sketch.ddsketch.encoding.BinEncodingMode;
import com.datadoghq.sketch.ddsketch.encoding.Flag;
import com.datadoghq.sketch.ddsketch.encoding.Output;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Bins in the binary format of sketches-java, so that any DDSketch library can read them. */
final class BinFormat {
  private BinFormat() {}

  /** What was read: samples that are 0, and samples in bins. */
  record Samples(long zeros, long positives) {}

  static void write(Output out, BinCounts bins, long zeros) {
    Extent extent = new Extent();
    bins.forEach(extent);
    // A count for every bin takes a byte for an empty one, and a list takes a byte more for a full
    // one.
    boolean contiguous = extent.last - extent.first < 2 * extent.filled;
    try {
      if (zeros > 0) {
        Flag.ZERO_COUNT.encode(out);
        encodeVarDouble(out, (double) zeros);
      }
      if (extent.filled == 0) {
        return;
      }
      if (contiguous) {
        BinEncodingMode.CONTIGUOUS_COUNTS.toFlag(Flag.Type.POSITIVE_STORE).encode(out);
        encodeUnsignedVarLong(out, extent.last - extent.first + 1);
        encodeSignedVarLong(out, extent.first);
        encodeSignedVarLong(out, 1);
      } else {
        BinEncodingMode.INDEX_DELTAS_AND_COUNTS.toFlag(Flag.Type.POSITIVE_STORE).encode(out);
        encodeUnsignedVarLong(out, extent.filled);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int[] previous = {contiguous ? extent.first : 0};
    bins.forEach(
        (bin, samples) -> {
          writeBin(out, contiguous, bin - previous[0], samples);
          previous[0] = bin;
        });
  }

  /** Adds to {@code bins}, and fails on a bin that no duration has. */
  static Samples read(CountInput in, BinCounts bins) throws IOException {
    long zeros = 0;
    long positives = 0;
    while (in.hasRemaining()) {
      Flag flag = Flag.decode(in);
      if (flag.equals(Flag.ZERO_COUNT)) {
        zeros = plus(zeros, in.readCount());
      } else if (flag.type() == Flag.Type.POSITIVE_STORE) {
        positives = plus(positives, readBins(in, BinEncodingMode.ofFlag(flag), bins));
      } else {
        throw new IOException("it holds something other than durations");
      }
    }
    return new Samples(zeros, positives);
  }

  private static void writeBin(Output out, boolean contiguous, int step, long samples) {
    try {
      if (contiguous) {
        for (int empty = 1; empty < step; empty++) {
          encodeVarDouble(out, 0);
        }
      } else {
        encodeSignedVarLong(out, step);
      }
      encodeVarDouble(out, (double) samples);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long readBins(CountInput in, BinEncodingMode mode, BinCounts bins)
      throws IOException {
    long left = decodeUnsignedVarLong(in);
    if (mode == BinEncodingMode.CONTIGUOUS_COUNTS) {
      return readContiguous(in, left, bins);
    }
    long total = 0;
    for (long bin = 0; left != 0; left--) {
      bin += decodeSignedVarLong(in);
      long samples = mode == BinEncodingMode.INDEX_DELTAS ? 1 : in.readCount();
      total = plus(total, samples);
      bins.add(checked(bin), samples);
    }
    return total;
  }

  private static long readContiguous(CountInput in, long left, BinCounts bins) throws IOException {
    long bin = decodeSignedVarLong(in);
    long step = decodeSignedVarLong(in);
    long total = 0;
    for (; left != 0; left--, bin += step) {
      long samples = in.readCount();
      total = plus(total, samples);
      bins.add(checked(bin), samples);
    }
    return total;
  }

  private static int checked(long bin) throws IOException {
    if (bin < Bins.LOWEST || bin > Bins.HIGHEST) {
      throw new IOException("no duration is in bin " + bin);
    }
    return (int) bin;
  }

  private static long plus(long total, long samples) throws IOException {
    if (samples > Distribution.MAX_SAMPLES - total) {
      throw new IOException("it claims " + samples + " more samples, which is past any count");
    }
    return total + samples;
  }

  private static final class Extent implements BinCounts.Visitor {
    int first;
    int last;
    int filled;

    @Override
    public void visit(int bin, long samples) {
      first = filled++ == 0 ? bin : first;
      last = bin;
    }
  }
}
