package dev.tachline.gateway.dialect;

import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.Status;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that was learnt of one request, but for the times of its chunks.
 *
 * @param generated false when the request only loaded or unloaded a model
 * @param readable false when some of the reply could not be decoded or parsed
 */
public record Reading(Outcome outcome, long finishNanos, boolean generated, boolean readable) {

  /**
   * For a request that got no reply at all.
   *
   * @param sent what the server was working on, or null if it cannot have done any work
   */
  public static Reading unanswered(
      @Nullable Call sent,
      Status status,
      @Nullable Integer httpStatus,
      @Nullable String errorType,
      long nowNanos) {
    Counts counts =
        sent == null ? Counts.NOTHING : Counts.of(new Answer(sent, (piece, tokens) -> {}), false);
    Outcome outcome =
        new Outcome(
            status,
            httpStatus,
            errorType,
            counts.tokens(),
            null,
            counts.estimated(),
            true,
            Map.of());
    return new Reading(outcome, nowNanos, true, true);
  }

  public boolean wasCutShort() {
    return Verdict.CUT_SHORT.equals(outcome.errorType());
  }
}
