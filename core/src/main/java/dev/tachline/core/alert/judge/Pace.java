package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.report.Census;
import dev.tachline.core.clock.SlowestClock;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.stream.LongStream;

/** Follows the log's clock, and tells the present from a catch-up. */
final class Pace {
  private static final long SECOND_MICROS = 1_000_000;
  private static final long HOLE_MICROS = 5 * SECOND_MICROS;
  private static final long LIVE_LAG_MICROS = 15 * SECOND_MICROS;

  /**
   * A lag that stops shrinking is no catch-up: the brokers' clock is behind ours, or the pipeline
   * is overloaded. Late alerts are then better than none.
   */
  private static final long STUCK_MICROS = 60 * SECOND_MICROS;

  private static final long MAX_STUCK_LAG_MICROS = 900 * SECOND_MICROS;

  private final SlowestClock clock = new SlowestClock(1);
  private long resumedMicros;
  private long witnessedMicros;
  private long bestLagMicros = Long.MAX_VALUE;
  private long bestAtMicros;
  private long worstLagMicros;
  private boolean live;

  /** Says whether the census moved the clock. */
  boolean advance(Census census, long wallMicros) {
    long before = clock.micros();
    clock.expect(census.sources());
    if (!clock.advance(census.source(), census.timeMicros())) {
      return false;
    }
    long now = clock.micros();
    long lagMicros = wallMicros - now;
    boolean jumped = Math.abs(now - before) > HOLE_MICROS;
    if (jumped) {
      resumedMicros = before == 0 ? 0 : now;
      witnessedMicros = now - HOLE_MICROS;
    }
    if (jumped
        || lagMicros <= LIVE_LAG_MICROS
        || lagMicros < bestLagMicros - HOLE_MICROS
        || (!live && lagMicros > bestLagMicros + STUCK_MICROS)) {
      bestLagMicros = lagMicros;
      bestAtMicros = now;
    }
    boolean stuck =
        now - bestAtMicros >= STUCK_MICROS
            && lagMicros <= Math.min(MAX_STUCK_LAG_MICROS, bestLagMicros + STUCK_MICROS);
    boolean slipping = live && !jumped && isSlipping(lagMicros);
    live = lagMicros <= LIVE_LAG_MICROS || stuck || slipping;
    worstLagMicros =
        slipping && lagMicros > LIVE_LAG_MICROS ? Math.max(worstLagMicros, lagMicros) : lagMicros;
    if (!live) {
      witnessedMicros = now;
    }
    return true;
  }

  /** An overloaded pipeline loses ground step by step. A catch-up begins far behind, and gains. */
  private boolean isSlipping(long lagMicros) {
    return lagMicros >= worstLagMicros - HOLE_MICROS
        && lagMicros <= Math.min(MAX_STUCK_LAG_MICROS, worstLagMicros + LIVE_LAG_MICROS);
  }

  Moment moment() {
    return new Moment(clock.micros(), live, resumedMicros, witnessedMicros);
  }

  void write(StateWriter out) {
    clock.write(out);
    LongStream.of(resumedMicros, witnessedMicros, bestLagMicros, bestAtMicros, worstLagMicros)
        .forEach(out::number);
    out.flag(live);
  }

  void read(StateReader in) {
    clock.read(in);
    resumedMicros = in.number();
    witnessedMicros = in.number();
    bestLagMicros = in.number();
    bestAtMicros = in.number();
    worstLagMicros = in.number();
    live = in.flag();
  }
}
