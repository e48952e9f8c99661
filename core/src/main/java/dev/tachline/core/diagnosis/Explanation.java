package dev.tachline.core.diagnosis;

import java.util.List;

/**
 * The answer to a {@link Question}.
 *
 * @param findings most important first; empty when nothing got worse
 * @param compared the models that had enough requests on both sides
 * @param notes what could not be compared, and why
 */
public record Explanation(List<Finding> findings, List<Compared> compared, List<String> notes) {
  /** The requests of one side, with the first and last arrival. */
  public record Side(long fromMicros, long toMicros, int requests) {}

  /** In a comparison of two groups, {@code before} is the first and {@code after} the second. */
  public record Compared(String model, Side before, Side after) {}
}
