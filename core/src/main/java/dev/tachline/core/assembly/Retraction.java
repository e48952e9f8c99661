package dev.tachline.core.assembly;

import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.state.ChargeState;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A lost record as it was counted, so that it can be taken back exactly, whatever the policy has
 * become since.
 *
 * @param record without its timeline, latency, stages and callers' ids, which no total holds
 * @param window the length of the window that counted it
 * @param labels the labels that windows were split by
 */
public record Retraction(RequestRecord record, Duration window, List<String> labels) {

  static void write(StateWriter out, RequestRecord lost, Policy policy) {
    out.text(lost.requestId());
    out.number(lost.revision());
    SeriesState.write(out, lost.identity());
    out.optionalNumber(lost.arrivalMicros());
    out.number(lost.finishMicros());
    out.number(lost.priceTimeMicros());
    out.flag(lost.flags().clockSkew());
    out.flag(lost.flags().estimated());
    // Only an end states the other classes of token.
    out.number(lost.tokens().input());
    out.number(lost.tokens().output());
    out.text(lost.judgement().slo());
    out.text(lost.judgement().verdict().name());
    ChargeState.write(out, lost.charge());
    out.number(policy.window().toSeconds());
    out.number(policy.labels().size());
    policy.labels().forEach(out::text);
  }

  static Retraction read(StateReader in) {
    RequestRecord record =
        new RequestRecord(
            in.text(),
            in.integer(),
            SeriesState.read(in),
            Status.LOST,
            null,
            null,
            in.optionalNumber(),
            in.number(),
            in.number(),
            new Flags(false, in.flag(), in.flag()),
            new TokenCounts(in.number(), 0, 0, in.number(), 0),
            null,
            null,
            null,
            Latency.UNKNOWN,
            Map.of(),
            List.of(),
            new Judgement(in.text(), Verdict.valueOf(in.text()), List.of()),
            ChargeState.read(in));
    return new Retraction(
        record,
        Duration.ofSeconds(in.number()),
        Stream.generate(in::text).limit(in.length()).toList());
  }
}
