package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.retention.Retention;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The resolutions at which summaries are stored, finest first. */
enum Level {
  /** Windows have their configured length, which is whole seconds that divide a minute. */
  WINDOWS(Duration.ofSeconds(1), Duration.ofHours(1)),
  MINUTES(Duration.ofMinutes(1), Duration.ofHours(1)),
  /**
   * Only for the fleet, whose chart of a day is asked for all the time. It is a digest of the
   * minutes, and expires with them.
   */
  FIVE_MINUTES(Duration.ofMinutes(5), Duration.ofHours(1)),
  HOURS(Duration.ofHours(1), Duration.ofDays(1)),
  DAYS(Duration.ofDays(1), Duration.ofDays(1));

  /** The levels that have spans and a retention of their own. */
  static final List<Level> RETAINED = List.of(WINDOWS, MINUTES, HOURS, DAYS);

  final long micros;

  /** The stretch of time whose rows expire together. */
  final long spanMicros;

  Level(Duration length, Duration span) {
    micros = Micros.of(length);
    spanMicros = Micros.of(span);
  }

  static long floor(long timeMicros, long lengthMicros) {
    return timeMicros - Math.floorMod(timeMicros, lengthMicros);
  }

  static long ceiling(long timeMicros, long lengthMicros) {
    return -floor(-timeMicros, lengthMicros);
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  String table() {
    return "rollup_" + key();
  }

  long spanOf(long timeMicros) {
    return floor(timeMicros, spanMicros);
  }

  boolean holds(Scope scope) {
    return switch (scope) {
      case TENANT, NODE -> this != FIVE_MINUTES;
      case FLEET -> true;
      case TOTAL -> micros >= FIVE_MINUTES.micros;
    };
  }

  /** This level and any digest of it. */
  List<Level> withDigest() {
    return this == MINUTES ? List.of(MINUTES, FIVE_MINUTES) : List.of(this);
  }

  Level finer(Scope scope) {
    return this == HOURS && FIVE_MINUTES.holds(scope) ? FIVE_MINUTES : finer();
  }

  /** The next finer of the retained levels. */
  Level finer() {
    return switch (this) {
      case DAYS -> HOURS;
      case HOURS, FIVE_MINUTES -> MINUTES;
      case MINUTES, WINDOWS -> WINDOWS;
    };
  }

  Duration keptFor(Retention retention) {
    return switch (this) {
      case WINDOWS -> retention.windows();
      case MINUTES, FIVE_MINUTES -> retention.minutes();
      case HOURS -> retention.hours();
      case DAYS -> retention.days();
    };
  }
}
