package dev.tachline.core.assembly;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.request.ChunkRun;
import org.jspecify.annotations.Nullable;

/**
 * How a request ended, from an {@code end} or a {@code request} event.
 *
 * @param finishMicros null when a request event gave no end-to-end time
 * @param chunks null when a request event gave no gaps
 * @param untimed the chunks of a request event that gave gaps but no time to its first token
 */
record Ending(
    @Nullable Long finishMicros,
    @Nullable Integer chunks,
    @Nullable ChunkRun untimed,
    Attribution attribution,
    Outcome outcome) {

  static Ending of(Event.End end) {
    return new Ending(end.timeMicros(), end.chunks(), null, end.attribution(), end.outcome());
  }

  static Ending of(Event.Request request) {
    Long e2e = request.e2eMicros();
    long[] gaps = knownGaps(request);
    return new Ending(
        e2e == null ? null : request.timeMicros() + e2e,
        gaps == null ? null : gaps.length + 1,
        gaps == null || request.ttftMicros() != null
            ? null
            : new ChunkRun(0, null, gaps, request.counts()),
        request.attribution(),
        request.outcome());
  }

  /** No gaps means unknown gaps, unless the counts show that there was a single chunk. */
  private static long @Nullable [] knownGaps(Event.Request request) {
    long[] gaps = request.gapsMicros();
    if (gaps == null) {
      return request.counts() != null && request.ttftMicros() == null ? new long[0] : null;
    }
    if (gaps.length > 0 || request.counts() != null) {
      return gaps;
    }
    StatedTokens tokens = request.outcome().tokens();
    Long timed = tokens.timed() != null ? tokens.timed() : tokens.output();
    return request.ttftMicros() != null && timed != null && timed <= 1 ? gaps : null;
  }
}
