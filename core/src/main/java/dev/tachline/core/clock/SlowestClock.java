package dev.tachline.core.clock;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.Arrays;

/**
 * The earliest of several partitions' clocks: the time up to which all of them have been read. When
 * partitions are added, it stands until each of them has caught up with it.
 */
public final class SlowestClock {
  private static final long MAX_JITTER_MICROS = 5_000_000;

  /** 0 for a source that is waited for. */
  private long[] sourcesMicros;

  private long micros;

  public SlowestClock(int sources) {
    sourcesMicros = new long[sources];
  }

  /** Microseconds since the epoch; 0 until every source has been heard from. */
  public long micros() {
    return micros;
  }

  /** Waits for this many sources from now on, if that is more than before. */
  public void expect(int sources) {
    if (sources > sourcesMicros.length) {
      sourcesMicros = Arrays.copyOf(sourcesMicros, sources);
    }
  }

  /** Whether a source's time went back by more than brokers' clocks normally differ. */
  public static boolean isSetBack(long beforeMicros, long afterMicros) {
    return afterMicros < beforeMicros - MAX_JITTER_MICROS;
  }

  /** Whether this time would set the source's clock back. */
  public boolean isSetBackBy(int source, long sourceMicros) {
    return isSetBack(sourcesMicros[source], sourceMicros);
  }

  /**
   * Notes a source's time, and says whether that moved this clock. It runs backwards only with a
   * broker's clock that was set back: to wait for the wrong time would stop all output until then.
   */
  public boolean advance(int source, long sourceMicros) {
    if (sourcesMicros[source] == 0 && isBehind(sourceMicros)) {
      return false;
    }
    if (isSetBackBy(source, sourceMicros) || sourceMicros > sourcesMicros[source]) {
      sourcesMicros[source] = sourceMicros;
    }
    long before = micros;
    long slowest = Arrays.stream(sourcesMicros).min().orElseThrow();
    micros = slowest == 0 ? before : slowest;
    return micros != before;
  }

  /** Behind this clock, and behind any source that has been set back while it stands. */
  private boolean isBehind(long sourceMicros) {
    return sourceMicros < micros
        && Arrays.stream(sourcesMicros).allMatch(other -> other == 0 || sourceMicros < other);
  }

  public void write(StateWriter out) {
    out.number(sourcesMicros.length);
    out.number(micros);
    for (long source : sourcesMicros) {
      out.number(source - micros);
    }
  }

  /** Returns the number of sources that it was saved with. Any others are waited for. */
  public int read(StateReader in) {
    int saved = in.length();
    expect(saved);
    micros = in.number();
    for (int i = 0; i < saved; i++) {
      sourcesMicros[i] = micros + in.number();
    }
    return saved;
  }
}
