package dev.tachline.sinks;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a summary of each step of time. The constructor throws IllegalArgumentException, with a
 * message for the user.
 *
 * @param selection where it has no {@code from} or {@code to}, the data's own extent is taken
 * @param step null to have one chosen that suits a chart
 */
public record SeriesQuery(SummaryQuery selection, @Nullable Duration step) {
  private static final Duration MAX_STEP = Duration.ofDays(36_500);

  public SeriesQuery {
    if (step != null && (step.isNegative() || step.isZero() || step.compareTo(MAX_STEP) > 0)) {
      throw new IllegalArgumentException(
          "step must be over 0 and at most " + MAX_STEP.toDays() + " days.");
    }
  }
}
