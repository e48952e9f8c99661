package dev.tachline.core.event;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an {@code end} or {@code request} event says about how the request went.
 *
 * @param answerIndex position of the first chunk of answer text, after any reasoning
 * @param estimated the counts are the sender's estimate
 * @param billable false waives the charge
 */
public record Outcome(
    Status status,
    @Nullable Integer httpStatus,
    @Nullable String errorType,
    StatedTokens tokens,
    @Nullable Integer answerIndex,
    boolean estimated,
    boolean billable,
    Map<String, Long> stagesMicros) {

  public Outcome {
    if (status == Status.LOST) {
      throw new InvalidEventException(
          "status (\"lost\") is given only by the pipeline. Send ok, error, cancelled, throttled or invalid.");
    }
    if (httpStatus != null) {
      Checks.range("http_status", httpStatus, Integer.MAX_VALUE);
    }
    if (answerIndex != null) {
      Checks.range("answer_index", answerIndex, Limits.MAX_CHUNKS);
    }
    Checks.text("error_type", errorType, Limits.MAX_ERROR_BYTES);
    stagesMicros = Checks.stages(stagesMicros);
  }

  public static Outcome of(Status status, StatedTokens tokens) {
    return new Outcome(status, null, null, tokens, null, false, true, Map.of());
  }
}
