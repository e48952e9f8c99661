package dev.tachline.core.assembly;

import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Latency;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The times that are known of one request, and the metrics that they allow. */
final class Timing {
  private final @Nullable Long arrivalMicros;
  private final @Nullable Long finishMicros;
  private final List<ChunkRun> runs;
  private long earliestMicros = Long.MAX_VALUE;
  private long latestMicros = Long.MIN_VALUE;
  private long longestGapMicros = -1;
  private boolean skewed;

  Timing(@Nullable Long arrivalMicros, List<ChunkRun> runs, @Nullable Long finishMicros) {
    this.arrivalMicros = arrivalMicros;
    this.finishMicros = finishMicros;
    this.runs = runs;
    if (arrivalMicros != null) {
      visit(arrivalMicros);
    }
    for (ChunkRun run : runs) {
      visit(run);
    }
    if (finishMicros != null) {
      visit(finishMicros);
    }
  }

  boolean skewed() {
    return skewed;
  }

  /** The finish, or else the last known time. */
  long placedAtMicros() {
    return finishMicros != null ? finishMicros : latestMicros;
  }

  /** The arrival, or else the earliest known time. */
  long pricedAtMicros() {
    return arrivalMicros != null ? arrivalMicros : earliestMicros;
  }

  Latency latency(long timedTokens, @Nullable Integer answerIndex) {
    if (skewed) {
      return Latency.UNKNOWN;
    }
    Long ttft = between(arrivalMicros, chunkTime(0));
    Long e2e = between(arrivalMicros, finishMicros);
    ChunkRun first = runs.isEmpty() ? null : runs.get(0);
    return new Latency(
        ttft,
        e2e,
        ttft == null || e2e == null || timedTokens < 2
            ? null
            : (double) (e2e - ttft) / (double) (timedTokens - 1),
        first == null || first.index() != 0 || first.chunks() < 2 ? null : first.gapsMicros()[0],
        longestGapMicros < 0 ? null : longestGapMicros,
        answerIndex == null ? null : between(arrivalMicros, chunkTime(answerIndex)));
  }

  /** From the last of the answer's chunks to the finish, when both are known. */
  @Nullable Long finalSilenceMicros(@Nullable Integer chunks) {
    return chunks == null ? null : between(chunkTime(chunks - 1), finishMicros);
  }

  private @Nullable Long chunkTime(int position) {
    for (ChunkRun run : runs) {
      Long time = run.timeMicrosAt(position);
      if (time != null) {
        return time;
      }
    }
    return null;
  }

  private void visit(ChunkRun run) {
    long sum = 0;
    long longest = longestGapMicros;
    long signs = 0;
    for (long gap : run.gapsMicros()) {
      sum += gap;
      longest = Math.max(longest, gap);
      signs |= gap;
    }
    longestGapMicros = longest;
    if (run.timeMicros() == null) {
      skewed |= arrivalMicros != null && finishMicros != null && sum > finishMicros - arrivalMicros;
      return;
    }
    long time = run.timeMicros();
    visit(time);
    if (signs >= 0) {
      visit(time + sum);
      return;
    }
    for (long gap : run.gapsMicros()) {
      time += gap;
      visit(time);
    }
  }

  private void visit(long timeMicros) {
    skewed |= timeMicros < latestMicros;
    earliestMicros = Math.min(earliestMicros, timeMicros);
    latestMicros = Math.max(latestMicros, timeMicros);
  }

  private static @Nullable Long between(@Nullable Long fromMicros, @Nullable Long toMicros) {
    return fromMicros == null || toMicros == null ? null : toMicros - fromMicros;
  }
}
