package dev.tachline.core.request;

import dev.tachline.core.event.Status;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything known about one finished request.
 *
 * @param revision 0 at first; a record with a higher one replaces a {@code lost} record
 * @param arrivalMicros null when no start came
 * @param finishMicros places the request in its window and invoice; its last known time when the
 *     finish is unknown
 * @param priceTimeMicros the arrival, or the earliest event when no start came
 * @param chunks how many chunks the answer had; null when no event said
 * @param timeline the known chunks, in order of position
 */
public record RequestRecord(
    String requestId,
    int revision,
    Identity identity,
    Status status,
    @Nullable Integer httpStatus,
    @Nullable String errorType,
    @Nullable Long arrivalMicros,
    long finishMicros,
    long priceTimeMicros,
    Flags flags,
    TokenCounts tokens,
    @Nullable Long timedTokens,
    @Nullable Integer chunks,
    @Nullable Integer answerIndex,
    Latency latency,
    Map<String, Long> stagesMicros,
    List<ChunkRun> timeline,
    Judgement judgement,
    Charge charge) {

  public RequestRecord {
    stagesMicros = Map.copyOf(stagesMicros);
    timeline = List.copyOf(timeline);
  }

  public RequestRecord withStages(Map<String, Long> otherStagesMicros) {
    return with(otherStagesMicros, timeline, charge);
  }

  public RequestRecord withTimeline(List<ChunkRun> otherTimeline) {
    return with(stagesMicros, otherTimeline, charge);
  }

  public RequestRecord withCharge(Charge otherCharge) {
    return with(stagesMicros, timeline, otherCharge);
  }

  /** The exact cost; null when the request is not billed or has no price. */
  public @Nullable BigDecimal cost() {
    return charge.amountFor(tokens);
  }

  private RequestRecord with(
      Map<String, Long> otherStagesMicros, List<ChunkRun> otherTimeline, Charge otherCharge) {
    return new RequestRecord(
        requestId,
        revision,
        identity,
        status,
        httpStatus,
        errorType,
        arrivalMicros,
        finishMicros,
        priceTimeMicros,
        flags,
        tokens,
        timedTokens,
        chunks,
        answerIndex,
        latency,
        otherStagesMicros,
        otherTimeline,
        judgement,
        otherCharge);
  }
}
