package dev.tachline.core.sketch;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.encoding.ByteArrayInput;
import com.datadoghq.sketch.ddsketch.encoding.GrowingByteArrayOutput;
import com.datadoghq.sketch.ddsketch.store.Bin;
import com.datadoghq.sketch.ddsketch.store.SparseStore;
import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Durations in a DDSketch, with their exact count, sum, minimum and maximum.
 *
 * <p>Every quantile is within 0.3% of the exact one, interpolated linearly at rank q(n-1), for any
 * number of samples and after any merging and encoding. No bin is ever collapsed.
 */
public final class Distribution {
  private static final byte FORMAT = 1;
  private static final int HEADER_BYTES = 1 + 4 * Long.BYTES;

  /**
   * Up to this many samples are kept as a list of their bins. Most series have few in a window, and
   * a sketch's store takes a kilobyte for each doubling that it spans.
   */
  private static final int MAX_LISTED = 128;

  private short[] listed = new short[4];
  private int listedCount;
  private @Nullable Store store;
  private long zeros;
  private long count;
  private double sumMicros;
  private double minMicros = Double.POSITIVE_INFINITY;
  private double maxMicros;

  public void add(double micros) {
    if (!(micros == 0 || (micros >= 1e-15 && micros <= 1e19))) {
      throw new IllegalArgumentException(micros + " microseconds is not a duration.");
    }
    if (micros == 0) {
      zeros++;
    } else {
      addBin(Bins.ofFraction(micros));
    }
    note(1, micros, micros, micros);
  }

  public void addAll(long[] micros) {
    if (micros.length == 0) {
      return;
    }
    long sum = 0;
    long min = Long.MAX_VALUE;
    long max = 0;
    for (long value : micros) {
      sum += value;
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    if (min < 0) {
      throw new IllegalArgumentException(min + " microseconds is not a duration.");
    }
    for (long value : micros) {
      if (value == 0) {
        zeros++;
      } else {
        addBin(Bins.of(value));
      }
    }
    note(micros.length, (double) sum, (double) min, (double) max);
  }

  public void merge(Distribution other) {
    if (other.store != null) {
      store().mergeWith(other.store);
    }
    for (int i = 0; i < other.listedCount; i++) {
      addBin(other.listed[i]);
    }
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
    List<Bin> bins = new ArrayList<>();
    bins().getAscendingIterator().forEachRemaining(bins::add);
    double[] quantiles = new double[levels.length];
    for (int i = 0; i < levels.length; i++) {
      if (!(levels[i] >= 0 && levels[i] <= 1)) {
        throw new IllegalArgumentException("Quantile " + levels[i] + " is not between 0 and 1.");
      }
      double rank = levels[i] * (double) (count - 1);
      long below = (long) rank;
      double low = valueAt(bins, below);
      quantiles[i] = low + (valueAt(bins, below + 1) - low) * (rank - (double) below);
    }
    return quantiles;
  }

  /** The samples above 0 by bin. Bin i spans 2^(i/128) to 2^((i+1)/128) seconds. */
  public NavigableMap<Integer, Long> samplesByBin() {
    NavigableMap<Integer, Long> samples = new TreeMap<>();
    bins().forEach((bin, inBin) -> samples.put(bin, (long) inBin));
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
    if (store == null) {
      return 96 + 5 * listed.length;
    }
    return 1024 + 9 * (store.getMaxIndex() - store.getMinIndex());
  }

  /**
   * A format byte; the count as a big-endian long; sum, minimum and maximum in microseconds as
   * big-endian doubles; then the sketch as sketches-java encodes it, without its mapping.
   */
  public byte[] encode() {
    GrowingByteArrayOutput sketch = GrowingByteArrayOutput.withDefaultInitialCapacity();

    try {
      DDSketch.of(Bins.MAPPING, new SparseStore(), bins(), (double) zeros).encode(sketch, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
    if (bytes.length < HEADER_BYTES || bytes[0] != FORMAT) {
      throw new IllegalArgumentException(
          "A stored sketch of "
              + bytes.length
              + " bytes is not in format "
              + FORMAT
              + ". It is damaged, or a newer Tachline wrote it.");
    }
    ByteBuffer header = ByteBuffer.wrap(bytes, 1, HEADER_BYTES - 1);
    Distribution result = new Distribution();
    result.note(header.getLong(), header.getDouble(), header.getDouble(), header.getDouble());
    DDSketch sketch =
        new DDSketch(
            Bins.MAPPING,
            result.count > MAX_LISTED ? UnboundedSizeDenseStore::new : SparseStore::new);
    try {
      sketch.decodeAndMergeWith(
          ByteArrayInput.wrap(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES));
    } catch (IOException e) {
      throw new IllegalArgumentException("A stored sketch is damaged: " + e, e);
    }
    if (sketch.getCount() != (double) result.count) {
      throw new IllegalArgumentException(
          "A stored sketch is damaged: it claims "
              + result.count
              + " samples and holds "
              + sketch.getCount()
              + ".");
    }
    Store positive = sketch.getPositiveValueStore();
    long positives = (long) positive.getTotalCount();
    result.zeros = result.count - positives;
    if (positives > MAX_LISTED) {
      result.store = positive;
    } else {
      positive.forEach(
          (bin, samples) -> {
            for (int i = 0; i < samples; i++) {
              result.addBin(bin);
            }
          });
    }
    return result;
  }

  private double valueAt(List<Bin> bins, long rank) {
    if (rank >= count - 1) {
      return maxMicros;
    }
    if (rank == 0 || rank < zeros) {
      return minMicros;
    }
    long seen = zeros;
    for (Bin bin : bins) {
      seen += (long) bin.getCount();
      if (seen > rank) {
        return Math.max(minMicros, Math.min(maxMicros, Bins.valueMicros(bin.getIndex())));
      }
    }
    return maxMicros;
  }

  private void addBin(int bin) {
    if (store != null || listedCount == MAX_LISTED) {
      store().add(bin);
      return;
    }
    if (listedCount == listed.length) {
      listed = Arrays.copyOf(listed, listedCount * 2);
    }
    listed[listedCount++] = (short) bin;
  }

  /** The store, into which any listed samples move for good. */
  private Store store() {
    if (store == null) {
      // Not a PaginatedStore: in sketches-java 0.8.3, merging two of them can throw.
      store = withListed(new UnboundedSizeDenseStore());
      listedCount = 0;
    }
    return store;
  }

  /** All positive samples by bin, for reading only. */
  private Store bins() {
    return store != null ? store : withListed(new SparseStore());
  }

  private Store withListed(Store bins) {
    for (int i = 0; i < listedCount; i++) {
      bins.add(listed[i]);
    }
    return bins;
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
