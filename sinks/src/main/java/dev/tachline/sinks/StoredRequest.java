package dev.tachline.sinks;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.retention.TimelineRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A request's row.
 *
 * @param sequence unique, and higher for a row that was stored later
 * @param request with as much of its timeline as was kept
 */
public record StoredRequest(
    long sequence, long storedMicros, RequestRecord request, TimelineState timelineState) {

  /** The row for a request, which keeps its timeline only as far as the rule says. */
  static StoredRequest of(
      long sequence, long storedMicros, RequestRecord request, TimelineRule rule) {
    if (request.timeline().isEmpty()) {
      return new StoredRequest(sequence, storedMicros, request, TimelineState.NONE);
    }
    if (!rule.keeps(request)) {
      return new StoredRequest(
          sequence, storedMicros, request.withTimeline(List.of()), TimelineState.DROPPED);
    }
    int known = request.timeline().stream().mapToInt(ChunkRun::chunks).sum();
    if (known > rule.maxChunks()) {
      List<ChunkRun> beginning = beginning(request.timeline(), rule.maxChunks());
      return new StoredRequest(
          sequence, storedMicros, request.withTimeline(beginning), TimelineState.TRUNCATED);
    }
    // A complete request lacks chunks only if its record was cut to fit in Kafka.
    boolean cut = !request.flags().incomplete() && known < requireNonNullElse(request.chunks(), 0);
    return new StoredRequest(
        sequence, storedMicros, request, cut ? TimelineState.TRUNCATED : TimelineState.KEPT);
  }

  private static List<ChunkRun> beginning(List<ChunkRun> timeline, int chunks) {
    List<ChunkRun> kept = new ArrayList<>();
    for (int i = 0; chunks > 0; i++) {
      ChunkRun run = timeline.get(i);
      int taken = Math.min(chunks, run.chunks());
      int[] counts = run.counts();
      kept.add(
          new ChunkRun(
              run.index(),
              run.timeMicros(),
              Arrays.copyOf(run.gapsMicros(), taken - 1),
              counts == null ? null : Arrays.copyOf(counts, taken)));
      chunks -= taken;
    }
    return kept;
  }
}
