package dev.tachline.core.sketch;

import com.datadoghq.sketch.ddsketch.encoding.GrowingByteArrayOutput;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Durations in a DDSketch, with their exact count, sum, minimum and maximum.
 *
 * <p>Every quantile is within 0.3% of the exact one, interpolated linearly at rank q(n-1), for any
 * number of samples and after any merging and encoding. No bin is ever collapsed.
 */
public final class Distribution {
  /** Counts are stored as doubles, which are exact up to here. */
  static final long MAX_SAMPLES = 1L << 53;

  private static final byte FORMAT = 1;
  private static final int HEADER_BYTES = 1 + 4 * Long.BYTES;

  private final BinCounts bins = new BinCounts();
  private long zeros;
  private long count;
  private double sumMicros;
  private double minMicros = Double.POSITIVE_INFINITY;
  private double maxMicros;

  public void add(double micros) {
    if (!(micros == 0 || isInBins(micros))) {
      throw new IllegalArgumentException(micros + " microseconds is not a duration.");
    }
    if (micros == 0) {
      zeros++;
    } else {
      long whole = (long) micros;
      bins.add((double) whole == micros ? Bins.of(whole) : Bins.ofFraction(micros), 1);
    }
    note(1, micros, micros, micros);
  }

  public void addAll(long[] micros) {
    addAll(new Binned(micros));
  }

  public void addAll(Binned samples) {
    if (samples.bins.length > 0) {
      bins.addAll(samples.bins, samples.positives);
      zeros += samples.bins.length - samples.positives;
      note(
          samples.bins.length,
          (double) samples.sumMicros,
          (double) samples.minMicros,
          (double) samples.maxMicros);
    }
  }

  public void merge(Distribution other) {
    bins.merge(other.bins);
    zeros += other.zeros;
    note(other.count, other.sumMicros, other.minMicros, other.maxMicros);
  }

  public long count() {
    return count;
  }

  public double sumMicros() {
    return sumMicros;
  }

  public double meanMicros() {
    requireSamples();
    return sumMicros / (double) count;
  }

  public double minMicros() {
    requireSamples();
    return minMicros;
  }

  public double maxMicros() {
    requireSamples();
    return maxMicros;
  }

  /** The quantiles at {@code levels}, each from 0 to 1, in one pass over the bins. */
  public double[] quantilesMicros(double... levels) {
    requireSamples();
    long[] ranks = new long[2 * levels.length];
    for (int i = 0; i < levels.length; i++) {
      if (!(levels[i] >= 0 && levels[i] <= 1)) {
        throw new IllegalArgumentException("Quantile " + levels[i] + " is not between 0 and 1.");
      }
      ranks[2 * i] = (long) (levels[i] * (double) (count - 1));
      ranks[2 * i + 1] = ranks[2 * i] + 1;
    }
    Arrays.sort(ranks);
    double[] values = valuesAt(ranks);
    double[] quantiles = new double[levels.length];
    for (int i = 0; i < levels.length; i++) {
      double rank = levels[i] * (double) (count - 1);
      long below = (long) rank;
      double low = values[Arrays.binarySearch(ranks, below)];
      quantiles[i] =
          low + (values[Arrays.binarySearch(ranks, below + 1)] - low) * (rank - (double) below);
    }
    return quantiles;
  }

  /** The samples above 0 by bin. Bin i spans 2^(i/128) to 2^((i+1)/128) seconds. */
  public NavigableMap<Integer, Long> samplesByBin() {
    NavigableMap<Integer, Long> samples = new TreeMap<>();
    bins.forEach(samples::put);
    return samples;
  }

  /**
   * The samples in each band that ascending, positive edges make, and last those above them all. A
   * sample on an edge counts below it, and so may one that is up to 0.55% over.
   */
  public long[] samplesByBand(long... edgesMicros) {
    long[] bands = new long[edgesMicros.length + 1];
    bands[0] = zeros;
    int band = 0;
    for (Map.Entry<Integer, Long> bin : samplesByBin().entrySet()) {
      while (band < edgesMicros.length && bin.getKey() > Bins.of(edgesMicros[band])) {
        band++;
      }
      bands[band] += bin.getValue();
    }
    return bands;
  }

  /** A high estimate of the heap that this takes, and of its encoded size. */
  public int weightBytes() {
    return bins.weightBytes();
  }

  /**
   * A format byte; the count as a big-endian long; sum, minimum and maximum in microseconds as
   * big-endian doubles; then the sketch as sketches-java encodes it, without its mapping.
   */
  public byte[] encode() {
    GrowingByteArrayOutput sketch = GrowingByteArrayOutput.withDefaultInitialCapacity();

    BinFormat.write(sketch, bins, zeros);
    return ByteBuffer.allocate(HEADER_BYTES + sketch.numWrittenBytes())
        .put(FORMAT)
        .putLong(count)
        .putDouble(sumMicros)
        .putDouble(minMicros)
        .putDouble(maxMicros)
        .put(sketch.backingArray(), 0, sketch.numWrittenBytes())
        .array();
  }

  /**
   * Reads what {@link #encode} wrote.
   *
   * @throws IllegalArgumentException if the bytes are damaged or in a newer format
   */
  public static Distribution decode(byte[] bytes) {
    Distribution result = new Distribution();
    result.mergeEncoded(bytes);
    return result;
  }

  /** As merging what {@link #decode} gives, but quicker. After a failure this is of no more use. */
  public void mergeEncoded(byte[] bytes) {
    if (bytes.length < HEADER_BYTES || bytes[0] != FORMAT) {
      throw new IllegalArgumentException(
          "A stored sketch of "
              + bytes.length
              + " bytes is not in format "
              + FORMAT
              + ". It is damaged, or a newer Tachline wrote it.");
    }
    ByteBuffer header = ByteBuffer.wrap(bytes, 1, HEADER_BYTES - 1);
    long samples = header.getLong();
    double sum = header.getDouble();
    double min = header.getDouble();
    double max = header.getDouble();
    requireSound(samples, sum, min, max);
    if (isInBins(min) && isInBins(max) && min <= max) {
      bins.expect(samples, Bins.ofFraction(min), Bins.ofFraction(max));
    }
    BinFormat.Samples held;
    try {
      held = BinFormat.read(new CountInput(bytes, HEADER_BYTES), bins);
    } catch (IOException e) {
      String why = e instanceof EOFException ? "it claims more bins than it holds" : e.getMessage();
      throw new IllegalArgumentException("A stored sketch is damaged: " + why + ".", e);
    }
    if (held.zeros() + held.positives() != samples) {
      throw new IllegalArgumentException(
          "A stored sketch is damaged: it claims %d samples and holds %d."
              .formatted(samples, held.zeros() + held.positives()));
    }
    zeros += held.zeros();
    note(samples, sum, min, max);
  }

  /** For saved state and internal topics, where speed counts and no other library reads. */
  public void write(StateWriter out) {
    out.number(count);
    out.number(zeros);
    out.real(sumMicros);
    out.real(minMicros);
    out.real(maxMicros);
    bins.write(out);
  }

  public static Distribution read(StateReader in) {
    Distribution result = new Distribution();
    long samples = in.number();
    result.zeros = in.number();
    result.note(samples, in.real(), in.real(), in.real());
    requireSound(samples, result.sumMicros, result.minMicros, result.maxMicros);
    result.bins.read(in);
    return result;
  }

  /** One NaN would spoil every sketch that this one is merged into. */
  private static void requireSound(long samples, double sum, double min, double max) {
    boolean sound =
        samples == 0
            ? sum == 0 && max == 0 && min == Double.POSITIVE_INFINITY
            : samples > 0
                && samples <= MAX_SAMPLES
                && min >= 0
                && min <= max
                && max <= Bins.MAX_MICROS
                && sum >= 0
                && sum <= Bins.MAX_MICROS * (double) samples;
    if (!sound) {
      throw new IllegalArgumentException(
          "A stored sketch is damaged: it claims %d samples from %s to %s, with a sum of %s."
              .formatted(samples, min, max, sum));
    }
  }

  private static boolean isInBins(double micros) {
    return micros >= Bins.MIN_MICROS && micros <= Bins.MAX_MICROS;
  }

  /** The samples at ascending ranks. The first and the last are exact. */
  private double[] valuesAt(long[] ranks) {
    double[] values = new double[ranks.length];
    bins.forEach(
        new BinCounts.Visitor() {
          private long seen = zeros;
          private int next;

          @Override
          public void visit(int bin, long samples) {
            seen += samples;
            while (next < ranks.length && ranks[next] < seen) {
              values[next++] = Math.max(minMicros, Math.min(maxMicros, Bins.valueMicros(bin)));
            }
          }
        });
    for (int i = 0; i < ranks.length; i++) {
      if (ranks[i] >= count - 1) {
        values[i] = maxMicros;
      } else if (ranks[i] == 0 || ranks[i] < zeros) {
        values[i] = minMicros;
      }
    }
    return values;
  }

  private void note(long samples, double sum, double min, double max) {
    count += samples;
    sumMicros += sum;
    minMicros = Math.min(minMicros, min);
    maxMicros = Math.max(maxMicros, max);
  }

  private void requireSamples() {
    if (count == 0) {
      throw new IllegalStateException("An empty distribution has no statistics.");
    }
  }
}
