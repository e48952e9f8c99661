package dev.tachline.core.diagnosis;

import java.util.List;
import java.util.Optional;

/** Whether requests bring more prompt to process: longer prompts, or fewer cached tokens. */
final class Prompts {
  private static final Measure INPUT = each -> each.inputTokens;
  private static final Measure CACHED = each -> each.cachedTokens;
  private static final Measure UNCACHED = Observation::uncachedTokens;

  private final Waits waits;
  private final Periods periods;
  private final Measure relativeLength;
  private final Optional<Rise> growth;

  Prompts(Waits waits) {
    this.waits = waits;
    this.periods = waits.periods;
    // Each tenant is held against its own past, so that a change of mix is not taken for growth.
    Measure logChange = periods.within(Dimension.TENANT, INPUT.log());
    this.relativeLength = each -> Math.exp(logChange.of(each));
    this.growth = Rise.of(periods, relativeLength, new Bar(1.15, 1.5, 0, Bar.CLEAR), List::size);
  }

  /** Whether prompts are clearly longer, even if TTFT does not show it. */
  boolean grew() {
    return growth.isPresent();
  }

  Optional<Lead> longer(double z) {
    return growth
        .or(() -> Rise.in(periods, relativeLength, new Bar(1.15, 1.5, 0, z)))
        .flatMap(
            rise -> {
              Source source = Source.tenantOf(periods, rise.marker());
              Periods own = periods.where(source::covers);
              double rank =
                  rise.typical() || INPUT.quantile(own.after(), 0.5) > 1.5 * usual(INPUT, own, 0.5)
                      ? 0.5
                      : 0.99;
              String reason =
                  (rank == 0.5 ? "The median prompt" : "The p99 prompt")
                      + source.words()
                      + " grew from "
                      + Words.number(usual(INPUT, own, rank))
                      + " to "
                      + Words.number(INPUT.quantile(own.after(), rank))
                      + " tokens.";
              return lead(Cause.LONGER_PROMPTS, source, workFactor(INPUT, 1), reason);
            });
  }

  /** Counts cached tokens and not only their share, which longer prompts also bring down. */
  Optional<Lead> fewerHits(double z) {
    Measure missShare = each -> each.uncachedTokens() / each.inputTokens;
    Measure lostTokens = each -> -each.cachedTokens;
    Measure lost = periods.within(Dimension.TENANT, lostTokens);
    Measure missed = periods.within(Dimension.TENANT, missShare);
    for (Periods part : periods.wholeAndParts()) {
      Contrast tokens = part.contrast(lost);
      Contrast share = part.contrast(missed);
      if (tokens.difference() >= 0.15 * UNCACHED.mean(part.before())
          && share.difference() >= 0.05
          && part.isSure(
              Math.min(tokens.z(), share.z()), part.subject().isEmpty() ? z : Bar.CLEAR)) {
        Source source = Source.of(periods, missShare);
        Periods own = periods.of(source);
        String reason =
            "Cache hits"
                + own.subject()
                + " fell from "
                + hitRate(own.before())
                + " to "
                + hitRate(own.after())
                + " of prompt tokens.";
        return lead(Cause.CACHE_HITS_DOWN, source, workFactor(CACHED, -1), reason);
      }
    }
    return Optional.empty();
  }

  /**
   * Whether the growth is a few very long prompts, and not longer prompts all round. Then the harm
   * falls mostly on the other requests.
   */
  boolean fewAreHuge(Source source) {
    double touched = 0;
    for (double rank : new double[] {0.5, 0.75, 0.9, 0.97, 1}) {
      touched =
          Math.max(
              touched,
              periods.contrast(INPUT.above(INPUT.quantile(periods.before(), rank))).difference());
    }
    double addedToEach = (periods.contrast(INPUT).ratio() - 1) / touched;
    return touched < 0.15 || (addedToEach >= 6 && (touched < 0.35 || hasNeighbours(source)));
  }

  /** Whether the source is one tenant, and others send a fair share of the requests. */
  boolean hasNeighbours(Source source) {
    return 3 * periods.after().stream().filter(each -> !source.covers(each)).count()
        >= periods.after().size();
  }

  /** A new tenant has no past of its own. */
  private double usual(Measure measure, Periods own, double rank) {
    return measure.quantile(own.before().isEmpty() ? periods.before() : own.before(), rank);
  }

  private double workFactor(Measure tokens, int sign) {
    double added = sign * periods.contrast(periods.within(Dimension.TENANT, tokens)).difference();
    return Math.max(1, 1 + added / Math.max(1, waits.tokens.mean(periods.before())));
  }

  private boolean timesPrefill() {
    return periods.has(each -> each.stage("prefill"));
  }

  private String prefillWords(Periods where) {
    if (!timesPrefill()) {
      return " With no stage timings, it is inferred that prefill grew with that.";
    }
    Contrast prefill = where.contrast(each -> each.stage("prefill"));
    return " Mean prefill went from "
        + Words.time(prefill.before())
        + " to "
        + Words.time(prefill.after())
        + (waits.queued.isPresent() ? ", and other requests wait behind it." : ".");
  }

  /** Empty if TTFT did not suffer. */
  private Optional<Lead> lead(Cause cause, Source source, double factor, String reason) {
    Lead.Basis basis = timesPrefill() ? Lead.Basis.MEASURED : Lead.Basis.INFERRED;
    return waits
        .slowerFor(source)
        .map(
            where ->
                new Lead(
                    cause,
                    Symptom.TTFT,
                    where,
                    source,
                    factor,
                    basis,
                    reason + prefillWords(where)));
  }

  private static String hitRate(List<Observation> requests) {
    return Words.percent(CACHED.mean(requests) / (CACHED.mean(requests) + UNCACHED.mean(requests)));
  }
}
