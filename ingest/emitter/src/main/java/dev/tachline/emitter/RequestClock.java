package dev.tachline.emitter;

import dev.tachline.core.event.Micros;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Dates one request's stamps from a single reading of the wall clock. Never runs backwards. */
final class RequestClock {
  /** Well inside the hour that the pipeline allows an event to be ahead. */
  private static final long MAX_AHEAD_NANOS = TimeUnit.MINUTES.toNanos(10);

  private static final long MAX_BEHIND_NANOS = TimeUnit.DAYS.toNanos(1);

  private final long arrivalNanos;
  private final long arrivalMicros;
  private final Meters meters;
  private long elapsedNanos;

  private RequestClock(long arrivalNanos, long arrivalMicros, Meters meters) {
    this.arrivalNanos = arrivalNanos;
    this.arrivalMicros = arrivalMicros;
    this.meters = meters;
  }

  static RequestClock of(long arrivalNanos, long nowNanos, Meters meters) {
    long nowMicros = Micros.of(Instant.now());
    long agoNanos = nowNanos - arrivalNanos;
    if (agoNanos < -MAX_AHEAD_NANOS || agoNanos > MAX_BEHIND_NANOS) {
      meters.repaired(Repair.TIME);
      agoNanos = 0;
    }
    return new RequestClock(nowNanos - agoNanos, Math.max(0, nowMicros - agoNanos / 1000), meters);
  }

  long arrivalMicros() {
    return arrivalMicros;
  }

  /** The stamp as microseconds since the epoch. One that cannot be true repeats the last. */
  long advanceTo(long stampNanos, long nowNanos) {
    long sinceArrival = stampNanos - arrivalNanos;
    if (sinceArrival < elapsedNanos || sinceArrival > nowNanos - arrivalNanos + MAX_AHEAD_NANOS) {
      meters.repaired(Repair.TIME);
    } else {
      elapsedNanos = sinceArrival;
    }
    return arrivalMicros + elapsedNanos / 1000;
  }
}
