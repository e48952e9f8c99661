package dev.tachline.core.alert;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The news that an alert began to fire, or that it was resolved.
 *
 * @param id the same whenever this rule fires for this subject; with the start, it names one firing
 * @param startedMicros when it fired, on the pipeline's clock
 * @param resolution null while it fires
 */
public record Alert(
    String id,
    Kind kind,
    Severity severity,
    Subject subject,
    long startedMicros,
    @Nullable Resolution resolution,
    Facts facts) {
  /** The rule that raised an alert. */
  public enum Kind {
    BURN_RATE,
    CEILING,
    HUNG_REQUESTS,
    SILENT,
    BUDGET_FORECAST,
    BUDGET_EXCEEDED,
    /** A kind that only a newer Tachline knows. */
    UNKNOWN;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether someone should be woken. */
  public enum Severity {
    PAGE,
    TICKET;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The end of an alert.
   *
   * @param expired it was given up on, and did not get better: a node stayed away, a month ended,
   *     or its rule was removed
   */
  public record Resolution(long timeMicros, boolean expired) {}

  public boolean firing() {
    return resolution == null;
  }

  /** {@code firing} or {@code resolved}. */
  public String state() {
    return firing() ? "firing" : "resolved";
  }

  /** When this news arose. */
  public long timeMicros() {
    return resolution == null ? startedMicros : resolution.timeMicros();
  }

  public Alert with(Subject otherSubject, Facts otherFacts) {
    return new Alert(id, kind, severity, otherSubject, startedMicros, resolution, otherFacts);
  }
}
