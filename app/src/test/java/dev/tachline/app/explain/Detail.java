package dev.tachline.app.explain;

import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.retention.TimelineRule;
import java.util.List;
import java.util.Map;

/** How much of a request reaches the diagnosis. */
enum Detail {
  FULL,
  NO_STAGES,
  /** With only the timelines that a store keeps by default. */
  STORED,
  /** No stage timings, node names or cache counts. */
  BARE;

  RequestRecord reduce(RequestRecord request) {
    Identity who = request.identity();
    TokenCounts tokens = request.tokens();

    return new RequestRecord(
        request.requestId(),
        request.revision(),
        this == BARE
            ? new Identity(who.model(), who.tenant(), null, null, who.labels(), null, null)
            : who,
        request.status(),
        request.httpStatus(),
        request.errorType(),
        request.arrivalMicros(),
        request.finishMicros(),
        request.priceTimeMicros(),
        request.flags(),
        this == BARE ? new TokenCounts(tokens.input(), 0, 0, tokens.output(), 0) : tokens,
        request.timedTokens(),
        request.chunks(),
        request.answerIndex(),
        request.latency(),
        this == NO_STAGES || this == BARE ? Map.of() : request.stagesMicros(),
        this == STORED && !TimelineRule.DEFAULT.keeps(request) ? List.of() : request.timeline(),
        request.judgement(),
        request.charge());
  }
}
