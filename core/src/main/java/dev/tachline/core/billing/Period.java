package dev.tachline.core.billing;

import dev.tachline.core.event.Micros;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;

/** A billing month, from its first instant up to, but not including, {@code toMicros}. */
public record Period(YearMonth month, long fromMicros, long toMicros) {
  public static final long MINUTE_MICROS = 60_000_000;

  public static Period of(YearMonth month, ZoneId zone) {
    return new Period(month, start(month, zone), start(month.plusMonths(1), zone));
  }

  /** The start of the ledger's minute that holds a time. */
  public static long minuteOf(long micros) {
    return micros - Math.floorMod(micros, MINUTE_MICROS);
  }

  /** The first start of a minute at or after a time. */
  public static long minuteFrom(Instant time) {
    return minuteOf(Micros.of(time.plusSeconds(60).minusNanos(1)));
  }

  boolean holds(long micros) {
    return fromMicros <= micros && micros < toMicros;
  }

  private static long start(YearMonth month, ZoneId zone) {
    return minuteFrom(month.atDay(1).atStartOfDay(zone).toInstant());
  }
}
