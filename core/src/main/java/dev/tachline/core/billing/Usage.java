package dev.tachline.core.billing;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;

/**
 * What a set of like requests used. Taking a request back gives negative counts.
 *
 * @param eligible how many count in goodput
 * @param goodOutputTokens the output of those that met their SLO
 */
public record Usage(
    Kind kind, long requests, TokenCounts tokens, long eligible, long good, long goodOutputTokens) {

  /** What the requests have in common. */
  public record Kind(
      String tenant, String model, Status status, String slo, boolean estimated, Charge charge) {}

  public static Usage of(RequestRecord request) {
    Identity identity = request.identity();
    Kind kind =
        new Kind(
            identity.tenant(),
            identity.model(),
            request.status(),
            request.judgement().slo(),
            request.flags().estimated(),
            request.charge());
    TokenCounts tokens = request.tokens();
    Judgement.Verdict verdict = request.judgement().verdict();
    boolean good = verdict == Judgement.Verdict.GOOD;
    boolean eligible = verdict.isEligible();
    return new Usage(kind, 1, tokens, eligible ? 1 : 0, good ? 1 : 0, good ? tokens.output() : 0);
  }

  /** The sum with more of the same kind. */
  public Usage plus(Usage other) {
    return new Usage(
        kind,
        requests + other.requests,
        tokens.plus(other.tokens),
        eligible + other.eligible,
        good + other.good,
        goodOutputTokens + other.goodOutputTokens);
  }

  public Usage negate() {
    return new Usage(kind, -requests, tokens.negate(), -eligible, -good, -goodOutputTokens);
  }
}
