package dev.tachline.core.diagnosis;

import java.util.Optional;

/** Whether the first gap grew on its own, as it does when a KV cache is slow to move. */
final class FirstGap {
  private static final String STAGE = "kv_transfer";
  private static final Bar LONGER = new Bar(1.5, 2, 2000, Bar.SURE);
  private static final Bar STANDS_OUT = new Bar(1.4, 1.8, 0, Bar.SURE);

  private FirstGap() {}

  /** Longer prompts take longer to move, so the cost of a token must have risen too. */
  static Optional<Lead> lead(Decoding decoding) {
    Periods periods = decoding.periods;
    Measure stage = each -> each.stage(STAGE);
    boolean timed = periods.has(stage);
    Measure first = Symptom.TTST.measure;
    Optional<Rise> longer = Rise.of(periods, first, LONGER);
    Symptom symptom = longer.isPresent() ? Symptom.TTST : Symptom.TTFT;
    if (longer.isEmpty() && timed) {
      // Some engines send the first token only after the transfer.
      longer =
          Rise.of(periods, Symptom.TTFT.measure, new Bar(1.2, 1.5, 0, Bar.LIKELY))
              .filter(rise -> Waits.shareOf(STAGE, rise.where()) >= 0.3);
    }
    if (longer.isEmpty()) {
      return Optional.empty();
    }
    Measure input = each -> each.inputTokens;
    double usualInput = input.quantile(periods.before(), 0.5);
    double promptGrowth = periods.contrast(input.log()).difference();
    Measure size = each -> promptGrowth > 0.15 ? Math.max(1, each.inputTokens / usualInput) : 1;
    Measure cost =
        timed
            ? stage
            : each -> first.of(each) / (decoding.pace.of(each) * each.gaps.tokensPerChunk());
    Periods where = longer.get().where();
    if (!timed && looksLikeStalls(periods.of(Source.nodeOf(periods, longer.get().marker())))) {
      return Optional.empty();
    }
    return Rise.of(periods, each -> cost.of(each) / size.of(each), STANDS_OUT)
        .map(
            rise -> {
              Source source = Source.nodeOf(periods, rise.marker());
              Contrast transfer = rise.where().contrast(stage);
              String reason =
                  timed
                      ? "The mean KV transfer"
                          + rise.where().subject()
                          + " went from "
                          + Words.time(transfer.before())
                          + " to "
                          + Words.time(transfer.after())
                          + "."
                      : "The later gaps did not grow with it, so a slow KV transfer is inferred.";
              return new Lead(
                  Cause.KV_TRANSFER,
                  symptom,
                  where,
                  source,
                  rise.factor(),
                  timed ? Lead.Basis.MEASURED : Lead.Basis.INFERRED,
                  reason
                      + (source.node() == null
                          ? ""
                          : " It comes from node " + source.node() + "."));
            });
  }

  /**
   * A first gap may just meet the next prefill, as any gap may. A transfer delays most first gaps,
   * or makes some longer than the later gaps ever were.
   */
  private static boolean looksLikeStalls(Periods where) {
    Measure first = Symptom.TTST.measure;
    boolean most =
        first.quantile(where.after(), 0.25)
            >= STANDS_OUT.typicalFactor() * first.quantile(where.before(), 0.25);
    return !most
        && first.quantile(where.after(), 0.97)
            < 1.5 * Symptom.ITL.measure.quantile(where.before(), 0.95);
  }
}
