package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the step of a series. */
final class Steps {
  private static final int CHART_POINTS = 300;
  private static final int MAX_POINTS = 11_000;
  private static final List<Long> ROUND_MICROS =
      Stream.of(
              "PT1S", "PT5S", "PT10S", "PT30S", "PT1M", "PT5M", "PT15M", "PT30M", "PT1H", "PT3H",
              "PT6H", "PT12H", "P1D", "P7D", "P30D")
          .map(text -> Micros.of(Duration.parse(text)))
          .toList();

  private Steps() {}

  /**
   * The step asked for, raised to a whole number of the finest buckets that the range still has.
   */
  static long chooseMicros(
      Transaction transaction, @Nullable Duration asked, long fromMicros, long toMicros)
      throws SQLException {
    long rangeMicros = toMicros - fromMicros;
    long wanted = asked == null ? forChart(rangeMicros) : Math.max(1, Micros.of(asked));
    Level finest = Spans.finestIn(transaction, fromMicros, toMicros);
    long step = Level.ceiling(wanted, finest.micros);
    if (step % Level.MINUTES.micros != 0) {
      // Windows are read only if some length of them could give an answer.
      requireFew(rangeMicros / (step + Level.MINUTES.micros));
      step = Level.ceiling(step, Edges.windowMicros(transaction, fromMicros, toMicros));
    }
    requireFew(rangeMicros / step);
    return step;
  }

  /** The coarsest level whose buckets never straddle two steps. */
  static Level levelFor(Scope scope, long stepMicros) {
    Level level = Level.DAYS;
    while (level != Level.WINDOWS && stepMicros % level.micros != 0) {
      level = level.finer(scope);
    }
    return level;
  }

  private static long forChart(long rangeMicros) {
    return ROUND_MICROS.stream()
        .filter(step -> step * CHART_POINTS >= rangeMicros)
        .findFirst()
        .orElse(Level.ceiling(rangeMicros / CHART_POINTS, Level.DAYS.micros));
  }

  private static void requireFew(long points) {
    if (points > MAX_POINTS) {
      throw new IllegalArgumentException(
          "The range holds over "
              + MAX_POINTS
              + " steps. Ask for a longer step or a shorter range.");
    }
  }
}
