package dev.tachline.core.event;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;

/** Conversions for times held as microseconds since the epoch. */
public final class Micros {
  private static final long FIRST_MILLIS = 100_000_000_000L;
  private static final long FIRST_MICROS = 100_000_000_000_000L;
  private static final long FIRST_NANOS = 100_000_000_000_000_000L;

  private Micros() {}

  public static Instant toInstant(long epochMicros) {
    return Instant.EPOCH.plus(epochMicros, ChronoUnit.MICROS);
  }

  /** Truncates to the microsecond. */
  public static long of(Instant time) {
    return TimeUnit.SECONDS.toMicros(time.getEpochSecond())
        + time.getLong(ChronoField.MICRO_OF_SECOND);
  }

  public static long of(Duration duration) {
    return TimeUnit.MICROSECONDS.convert(duration);
  }

  /** An event's time from a number that is not negative, and whose size tells its unit. */
  public static long ofEpochNumber(long number) {
    if (number < FIRST_MICROS) {
      return number * (number < FIRST_MILLIS ? 1_000_000 : 1000);
    }
    return number < FIRST_NANOS ? number : number / 1000;
  }

  /** Whether {@link #ofEpochNumber} takes this for microseconds: in the years 1973 to 5138. */
  public static boolean isReadAsMicros(long number) {
    return number >= FIRST_MICROS && number < FIRST_NANOS;
  }
}
