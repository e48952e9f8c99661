package dev.tachline.core.clock;

import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.Arrays;

/** The earliest of several partitions' clocks: the time up to which all of them have been read. */
public final class SlowestClock {
  private static final long MAX_JITTER_MICROS = 5_000_000;

  private final long[] sourcesMicros;
  private long micros;

  public SlowestClock(int sources) {
    sourcesMicros = new long[sources];
  }

  /** Microseconds since the epoch; 0 until every source has been heard from. */
  public long micros() {
    return micros;
  }

  /** Whether a source's time went back by more than brokers' clocks normally differ. */
  public static boolean isSetBack(long beforeMicros, long afterMicros) {
    return afterMicros < beforeMicros - MAX_JITTER_MICROS;
  }

  /** Whether this time would set the source's clock back. */
  public boolean isSetBackBy(int source, long sourceMicros) {
    requireSources(Math.max(source + 1, sourcesMicros.length));
    return isSetBack(sourcesMicros[source], sourceMicros);
  }

  /**
   * Notes a source's time, and says whether that moved this clock. It runs backwards only with a
   * broker's clock that was set back: to wait for the wrong time would stop all output until then.
   */
  public boolean advance(int source, long sourceMicros) {
    if (isSetBackBy(source, sourceMicros) || sourceMicros > sourcesMicros[source]) {
      sourcesMicros[source] = sourceMicros;
    }
    long before = micros;
    micros = Arrays.stream(sourcesMicros).min().orElseThrow();
    return micros != before;
  }

  public void write(StateWriter out) {
    out.number(sourcesMicros.length);
    out.number(micros);
    for (long source : sourcesMicros) {
      out.number(source - micros);
    }
  }

  public void read(StateReader in) {
    requireSources(in.length());
    micros = in.number();
    for (int i = 0; i < sourcesMicros.length; i++) {
      sourcesMicros[i] = micros + in.number();
    }
  }

  private void requireSources(int sources) {
    if (sources != sourcesMicros.length) {
      throw new IncompatibleStateException(
          "The events topic has "
              + sourcesMicros.length
              + " partitions, but the saved state is for "
              + sources
              + ". Open requests would be split, so start a new topic prefix with the partitions that you need.");
    }
  }
}
