package dev.tachline.core.event;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;

/** Conversions for times held as microseconds since the epoch. */
public final class Micros {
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
}
