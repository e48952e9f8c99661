package dev.tachline.core.alert.fleet;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.stream.LongStream;

/** The largest value of the last 15 to 30 minutes in which there were values. */
final class Peak {
  private static final long PERIOD_MICROS = 15 * 60_000_000L;

  private long period;
  private long current;
  private long previous;

  void note(long timeMicros, long value) {
    if (timeMicros / PERIOD_MICROS > period) {
      period = timeMicros / PERIOD_MICROS;
      previous = current;
      current = 0;
    }
    current = Math.max(current, value);
  }

  long value() {
    return Math.max(current, previous);
  }

  void write(StateWriter out) {
    LongStream.of(period, current, previous).forEach(out::number);
  }

  void read(StateReader in) {
    period = in.number();
    current = in.number();
    previous = in.number();
  }
}
