package dev.tachline.core.diagnosis;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A digest of one answer's gaps, in microseconds, with NaN for what is unknown. The first gap is
 * kept apart from the later ones, since it has causes of its own.
 *
 * @param longestLater when there is no timeline, known only if it is longer than the first
 * @param medianPerToken of the later gaps; needs the timeline
 * @param trimmedPerToken the mean without the first and the longest gap; needs no timeline
 * @param stalls the longest few of the later gaps that stand out
 * @param timelineDropped the answer had a timeline, which the store did not keep
 */
record Gaps(
    double first,
    double longestLater,
    double medianPerToken,
    double trimmedPerToken,
    double tokensPerChunk,
    List<Stall> stalls,
    boolean timelineDropped) {

  /** A gap this many times the median is a stall. */
  static final double STALL_FACTOR = 3;

  private static final int MAX_STALLS = 4;
  private static final int MIN_CHUNKS = 5;

  /** A time in which an answer stood still. */
  record Stall(long fromMicros, long toMicros) {
    double micros() {
      return (double) (toMicros - fromMicros);
    }
  }

  static Gaps of(RequestRecord request) {
    Latency latency = request.latency();
    double first = Observation.known(latency.ttstMicros());
    double longest = Observation.known(latency.maxGapMicros());
    double tokens = (double) requireNonNullElse(request.timedTokens(), request.tokens().output());
    double chunks = Observation.known(request.chunks());
    double perChunk = tokens > 0 && chunks > 0 ? tokens / chunks : 1;
    double trimmed = trimmed(request, first, longest, tokens, chunks) / perChunk;
    ChunkRun run =
        request.timeline().stream().max(Comparator.comparingInt(ChunkRun::chunks)).orElse(null);
    if (run == null || run.chunks() < MIN_CHUNKS || Double.isNaN(longest)) {
      boolean dropped = run == null && chunks >= MIN_CHUNKS && !Double.isNaN(longest);
      return new Gaps(
          first,
          longest > first ? longest : Double.NaN,
          Double.NaN,
          trimmed,
          perChunk,
          List.of(),
          dropped);
    }
    long[] later = Arrays.copyOfRange(run.gapsMicros(), 1, run.gapsMicros().length);
    Arrays.sort(later);
    double mean = Arrays.stream(later).average().orElseThrow();
    double median = (double) later[later.length / 2];
    // Chunks that a network delivers in clumps have a median near zero, which says nothing.
    double typical = median < mean / 20 ? mean : median;
    double least =
        Math.max(STALL_FACTOR * typical, (double) later[Math.max(0, later.length - MAX_STALLS)]);
    return new Gaps(
        first,
        (double) later[later.length - 1],
        typical / perChunk,
        trimmed,
        perChunk,
        stalls(run, least),
        false);
  }

  private static double trimmed(
      RequestRecord request, double first, double longest, double tokens, double chunks) {
    Latency latency = request.latency();
    if (request.status() != Status.OK || tokens < MIN_CHUNKS) {
      return Double.NaN;
    }
    double decoding =
        Observation.known(latency.e2eMicros())
            - (double) requireNonNullElse(latency.ttftMicros(), 0L);
    if (Double.isNaN(first) || !(chunks >= MIN_CHUNKS)) {
      return decoding / (tokens - 1) * (chunks > 0 ? tokens / chunks : 1);
    }
    return longest > first
        ? (decoding - first - longest) / (chunks - 3)
        : (decoding - first) / (chunks - 2);
  }

  private static List<Stall> stalls(ChunkRun run, double leastMicros) {
    Long start = run.timeMicros();
    if (start == null) {
      return List.of();
    }
    List<Stall> stalls = new ArrayList<>();
    long[] gaps = run.gapsMicros();
    long time = start + gaps[0];
    for (int i = 1; i < gaps.length; time += gaps[i++]) {
      if ((double) gaps[i] >= leastMicros && gaps[i] > 0 && stalls.size() < 2 * MAX_STALLS) {
        stalls.add(new Stall(time, time + gaps[i]));
      }
    }
    return List.copyOf(stalls);
  }
}
