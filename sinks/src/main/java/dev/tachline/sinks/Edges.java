package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.sinks.sql.Transaction;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;

/** Where stored summaries can be cut. */
final class Edges {
  /** The start of a day that is later than any stored time. */
  static final long END_MICROS = 3_000_000 * Level.DAYS.micros;

  private Edges() {}

  /**
   * The first such time at or after this one. Both ends of a range move the same way, so ranges
   * that meet still add up.
   */
  static long next(Transaction transaction, long timeMicros) throws SQLException {
    long time = clamp(timeMicros);
    if (time % Level.DAYS.micros == 0) {
      return time;
    }
    Level finest = Spans.finestIn(transaction, time, time + 1);
    if (finest != Level.WINDOWS || time % Level.MINUTES.micros == 0) {
      return Level.ceiling(time, finest.micros);
    }
    long minute = Level.floor(time, Level.MINUTES.micros);
    return Level.ceiling(time, windowMicros(transaction, minute, minute + Level.MINUTES.micros));
  }

  static long clamp(long timeMicros) {
    return Math.max(-END_MICROS, Math.min(END_MICROS, timeMicros));
  }

  /**
   * The shortest length that every window in the range divides, as their length may have changed.
   */
  static long windowMicros(Transaction transaction, long fromMicros, long toMicros)
      throws SQLException {
    String lengths =
        "SELECT end_us - start_us AS length FROM %s WHERE scope = 'fleet' AND start_us >= ? AND start_us < ?";
    return transaction
        .list(
            lengths.formatted(Level.WINDOWS.table())
                + " UNION "
                + lengths.formatted(PendingParts.TABLE),
            List.of(fromMicros, toMicros, fromMicros, toMicros),
            row -> BigInteger.valueOf(row.int64("length")))
        .stream()
        .reduce((one, other) -> one.multiply(other).divide(one.gcd(other)))
        .map(BigInteger::longValue)
        .orElse(Micros.of(Policy.DEFAULT.window()));
  }
}
