package dev.tachline.core.join;

import dev.tachline.core.clock.SlowestClock;

/** When one partition tells the others its time. It needs no saving: a tick may be repeated. */
public final class TickSchedule {
  private static final long SECOND_MICROS = 1_000_000;

  private long tickedSecond;
  private long beatSecond;

  /** Once a second, and once more for that second's heartbeat. */
  public boolean shouldTick(long appendMicros, boolean heartbeat) {
    long second = appendMicros / SECOND_MICROS;
    if (SlowestClock.isSetBack(tickedSecond * SECOND_MICROS, appendMicros)) {
      tickedSecond = 0;
      beatSecond = 0;
    }
    if (second <= (heartbeat ? beatSecond : tickedSecond)) {
      return false;
    }
    tickedSecond = Math.max(tickedSecond, second);
    beatSecond = heartbeat ? second : beatSecond;
    return true;
  }
}
