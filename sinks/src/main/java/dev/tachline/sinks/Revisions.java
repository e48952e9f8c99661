package dev.tachline.sinks;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import java.util.Optional;

/** What happens when a request comes whose id already has a row. */
final class Revisions {
  private Revisions() {}

  /** The record that takes the row's place; empty if the request was only sent again. */
  static Optional<RequestRecord> replacement(RequestRecord stored, RequestRecord next) {
    if (stored.status() != Status.LOST) {
      return Optional.empty();
    }
    if (next.revision() > stored.revision()) {
      return Optional.of(next);
    }
    return next.status() == Status.LOST
        ? Optional.empty()
        : Optional.of(afterHorizon(stored, next));
  }

  /**
   * The pipeline has forgotten the lost request. If only the end came, it cannot tell whose request
   * that was, or how long its prompt, but the row can.
   */
  private static RequestRecord afterHorizon(RequestRecord lost, RequestRecord end) {
    RequestRecord begun = end.arrivalMicros() == null && lost.arrivalMicros() != null ? lost : end;
    TokenCounts tokens = end.tokens();
    if (end.flags().estimated()) {
      tokens =
          new TokenCounts(
              tokens.input() > 0 ? tokens.input() : begun.tokens().input(),
              tokens.cachedInput(),
              tokens.cacheWrite(),
              tokens.output() > 0 ? tokens.output() : begun.tokens().output(),
              tokens.reasoning());
    }
    // A price that was found for another tenant or model must not stand. The ledger finds the right
    // one.
    boolean priceHolds = !end.charge().billable() || begun.identity().equals(end.identity());
    return new RequestRecord(
        end.requestId(),
        lost.revision() + 1,
        begun.identity(),
        end.status(),
        end.httpStatus(),
        end.errorType(),
        begun.arrivalMicros(),
        end.finishMicros(),
        begun.priceTimeMicros(),
        end.flags(),
        tokens,
        end.timedTokens(),
        end.chunks(),
        end.answerIndex(),
        end.latency(),
        end.stagesMicros(),
        begun.timeline(),
        end.judgement(),
        priceHolds ? end.charge() : Charge.UNPRICED);
  }
}
