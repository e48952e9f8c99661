package dev.tachline.core.sketch;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How many samples each bin holds. Rolling up and querying are mostly merges of these, which the
 * stores of sketches-java make several times as slow.
 */
final class BinCounts {
  /**
   * Up to this many samples are kept as a list of their bins. Most series have few in a window, and
   * an array of counts takes a kilobyte for each doubling that it spans.
   */
  private static final int MAX_LISTED = 1024;

  /** A longer list is put in order by counting. */
  private static final int MAX_SORTED = 48;

  private static final int SLACK_BINS = 48;
  private static final short[] NONE = {};

  private short[] listed = new short[4];
  private int listedCount;
  private long @Nullable [] counts;
  private int firstBin;

  /** Takes one bin that has samples. */
  interface Visitor {
    void visit(int bin, long samples);
  }

  void add(int bin, long samples) {
    long[] array = counts;
    if (array == null && samples <= MAX_LISTED - listedCount) {
      list(bin, (int) samples);
      return;
    }
    if (array == null || bin < firstBin || bin - firstBin >= array.length) {
      array = span(bin, bin);
    }
    array[bin - firstBin] += samples;
  }

  /** Adds a sample to each of the first {@code size} bins. */
  void addAll(short[] bins, int size) {
    if (counts == null && size <= MAX_LISTED - listedCount) {
      reserve(size);
      System.arraycopy(bins, 0, listed, listedCount, size);
      listedCount += size;
    } else if (size > 0) {
      count(bins, size);
    }
  }

  private void count(short[] bins, int size) {
    long[] array = counts != null ? counts : span(bins[0], bins[0]);
    int first = firstBin;
    for (int i = 0; i < size; i++) {
      int bin = bins[i];
      if (bin < first || bin - first >= array.length) {
        array = span(bin, bin);
        first = firstBin;
      }
      array[bin - first]++;
    }
  }

  /** Makes room at once for samples that are about to be added between two bins. */
  void expect(long samples, int lowBin, int highBin) {
    if (counts != null || samples > MAX_LISTED - listedCount) {
      span(lowBin, highBin);
    }
  }

  void merge(BinCounts other) {
    addAll(other.listed, other.listedCount);
    long[] theirs = other.counts;
    if (theirs != null) {
      int from = 0;
      int to = theirs.length - 1;
      while (from < to && theirs[from] == 0) {
        from++;
      }
      while (from < to && theirs[to] == 0) {
        to--;
      }
      long[] mine = span(other.firstBin + from, other.firstBin + to);
      int shift = other.firstBin - firstBin;
      for (int i = from; i <= to; i++) {
        mine[i + shift] += theirs[i];
      }
    }
  }

  /** In ascending order. It changes nothing, so several threads may read at once. */
  void forEach(Visitor visitor) {
    long[] array = counts;
    if (array != null) {
      for (int i = 0; i < array.length; i++) {
        if (array[i] != 0) {
          visitor.visit(firstBin + i, array[i]);
        }
      }
      return;
    }
    if (listedCount > MAX_SORTED) {
      BinCounts counted = new BinCounts();
      counted.listed = listed;
      counted.listedCount = listedCount;
      counted.span(listed[0], listed[0]);
      counted.forEach(visitor);
      return;
    }
    short[] sorted = Arrays.copyOf(listed, listedCount);
    Arrays.sort(sorted);
    int runStart = 0;
    for (int i = 1; i <= sorted.length; i++) {
      if (i == sorted.length || sorted[i] != sorted[runStart]) {
        visitor.visit(sorted[runStart], i - runStart);
        runStart = i;
      }
    }
  }

  int weightBytes() {
    return counts == null ? 104 + 3 * listed.length : 512 + Long.BYTES * counts.length;
  }

  /** As they are held, which is far quicker than {@link BinFormat}. */
  void write(StateWriter out) {
    long[] array = counts;
    if (array == null) {
      out.number(0);
      out.shorts(listed, listedCount);
      return;
    }
    out.number(array.length);
    out.number(firstBin);
    for (long samples : array) {
      out.number(samples);
    }
  }

  /** Adds what {@link #write} wrote. */
  void read(StateReader in) {
    int length = in.length();
    if (length == 0) {
      short[] bins = in.shorts();
      for (short bin : bins) {
        requireBins(bin, bin, 0);
      }
      addAll(bins, bins.length);
      return;
    }
    BinCounts written = new BinCounts();
    long[] array = new long[length];
    written.firstBin = in.integer();
    requireBins(written.firstBin, (long) written.firstBin + length, 2 * SLACK_BINS);
    for (int i = 0; i < length; i++) {
      array[i] = in.number();
    }
    written.counts = array;
    merge(written);
  }

  private static void requireBins(long low, long high, int slack) {
    if (low < Bins.LOWEST - slack || high > Bins.HIGHEST + slack) {
      throw new IllegalArgumentException("No durations are in bins " + low + " to " + high + ".");
    }
  }

  private void reserve(int samples) {
    if (listedCount + samples > listed.length) {
      listed =
          Arrays.copyOf(
              listed, Math.min(MAX_LISTED, Math.max(listedCount + samples, 2 * listed.length)));
    }
  }

  private void list(int bin, int samples) {
    reserve(samples);
    for (int i = 0; i < samples; i++) {
      listed[listedCount++] = (short) bin;
    }
  }

  /** The counts, grown to hold these bins. Any listed samples move into them for good. */
  private long[] span(int lowBin, int highBin) {
    long[] old = counts;
    if (old != null && lowBin >= firstBin && highBin - firstBin < old.length) {
      return old;
    }
    for (int i = 0; i < listedCount; i++) {
      lowBin = Math.min(lowBin, listed[i]);
      highBin = Math.max(highBin, listed[i]);
    }
    int from = old != null && lowBin >= firstBin ? firstBin : lowBin - SLACK_BINS;
    int to =
        old != null && highBin - firstBin < old.length
            ? firstBin + old.length
            : highBin + SLACK_BINS;
    long[] grown = new long[to - from];
    if (old != null) {
      System.arraycopy(old, 0, grown, firstBin - from, old.length);
    }
    for (int i = 0; i < listedCount; i++) {
      grown[listed[i] - from]++;
    }
    listed = NONE;
    listedCount = 0;
    firstBin = from;
    counts = grown;
    return grown;
  }
}
