package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns whatever has come of a request into its record: measured, judged and priced. */
final class Finisher {
  /** Stands in for the end of a lost request. Its status is never read. */
  private static final Ending NO_ENDING =
      new Ending(null, null, null, Attribution.NONE, Outcome.of(Status.ERROR, StatedTokens.NONE));

  private Finisher() {}

  static RequestRecord finish(OpenRequest request, int revision, Policy policy) {
    Event.Start start = request.start();
    boolean ended = request.ending() != null;
    Ending ending = requireNonNullElse(request.ending(), NO_ENDING);
    Outcome outcome = ending.outcome();
    StatedTokens stated = outcome.tokens();
    Status status = ended ? outcome.status() : Status.LOST;
    Identity identity =
        Identity.of(start == null ? null : start.attribution(), ending.attribution());

    List<ChunkRun> timeline = timeline(request.chunks(), ending);
    Long arrival = start == null ? null : start.timeMicros();
    Timing timing = new Timing(arrival, timeline, ending.finishMicros());
    Long input = stated.input() != null || start == null ? stated.input() : start.inputTokens();
    TokenCounts tokens = tokens(input, stated, timeline);
    Latency latency =
        timing.latency(requireNonNullElse(stated.timed(), tokens.output()), outcome.answerIndex());
    Map<String, Long> stages = stages(start, outcome);

    Slo slo = policy.sloFor(identity);
    Judgement judgement =
        timing.skewed()
            ? slo.verdict(Verdict.EXCLUDED)
            : switch (status) {
              case OK -> slo.judgeSuccess(latency, stages);
              case ERROR, LOST -> slo.verdict(Verdict.BAD);
              case THROTTLED, INVALID -> slo.verdict(Verdict.EXCLUDED);
              case CANCELLED -> judgeCancelled(slo, latency, timing, ending.chunks(), timeline);
            };
    return new RequestRecord(
        request.id(),
        revision,
        identity,
        status,
        outcome.httpStatus(),
        outcome.errorType(),
        arrival,
        timing.placedAtMicros(),
        timing.pricedAtMicros(),
        new Flags(
            ended && !request.isComplete(),
            timing.skewed(),
            input == null || stated.output() == null || outcome.estimated()),
        tokens,
        stated.timed(),
        ending.chunks(),
        outcome.answerIndex(),
        latency,
        stages,
        timeline,
        judgement,
        outcome.billable()
            ? policy.prices().chargeFor(identity, status, timing.pricedAtMicros(), tokens.input())
            : Charge.NONE);
  }

  /** Gaps that came without a time stand in, unless timed chunks cover the whole answer. */
  private static List<ChunkRun> timeline(Chunks chunks, Ending ending) {
    ChunkRun untimed = ending.untimed();
    return untimed != null && chunks.size() < untimed.chunks() ? List.of(untimed) : chunks.runs();
  }

  /** Parts may have been stated apart from their whole, so they are clamped to it. */
  private static TokenCounts tokens(
      @Nullable Long statedInput, StatedTokens stated, List<ChunkRun> timeline) {
    long input = requireNonNullElse(statedInput, 0L);
    long cached = Math.min(requireNonNullElse(stated.cachedInput(), 0L), input);
    long written = Math.min(requireNonNullElse(stated.cacheWrite(), 0L), input - cached);
    long output =
        stated.output() != null
            ? stated.output()
            : timeline.stream().mapToLong(ChunkRun::tokens).sum();
    return new TokenCounts(
        input,
        cached,
        written,
        output,
        Math.min(requireNonNullElse(stated.reasoning(), 0L), output));
  }

  private static Map<String, Long> stages(Event.@Nullable Start start, Outcome outcome) {
    if (start == null || start.stagesMicros().isEmpty()) {
      return outcome.stagesMicros();
    }
    Map<String, Long> stages = new HashMap<>(start.stagesMicros());
    stages.putAll(outcome.stagesMicros());
    return stages;
  }

  private static Judgement judgeCancelled(
      Slo slo, Latency latency, Timing timing, @Nullable Integer chunks, List<ChunkRun> timeline) {
    boolean hadNoChunk = timeline.isEmpty() && (chunks == null || chunks == 0);
    Long longestWait = latency.maxGapMicros();
    Long silence = timing.finalSilenceMicros(chunks);
    if (silence != null && (longestWait == null || silence > longestWait)) {
      longestWait = silence;
    }
    return slo.judgeCancelled(
        hadNoChunk ? latency.e2eMicros() : latency.ttftMicros(), longestWait, latency.e2eMicros());
  }
}
