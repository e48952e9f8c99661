package dev.tachline.core.diagnosis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Answers stall for longer, or far more often, than they did.
 *
 * @param heavy the prompts or prefills behind the stalls are several times the usual length
 * @param fresh there were no stalls before
 * @param matched prefills overlap much of the stalled time
 */
record Interference(Lead lead, boolean heavy, boolean fresh, boolean matched) {
  private static final double HEAVY_FACTOR = 4;

  private static final Bar SPIKES = new Bar(1.3, 1.3, 0, Bar.LIKELY);

  static Optional<Interference> find(Waits waits, Decoding decoding, double z) {
    // Only the tail counts: more traffic makes the usual short stalls more common, harmlessly.
    var stalls = new Bar(Double.POSITIVE_INFINITY, 1.7, 5000, z);
    Periods periods = decoding.periods;
    // Without a timeline, a longest gap that is the first one leaves the later ones unremarkable.
    Measure usualGap = each -> decoding.pace.of(each) * each.gaps.tokensPerChunk();
    Measure longest =
        each ->
            each.gaps.timelineDropped() && Double.isNaN(each.gaps.longestLater())
                ? usualGap.of(each)
                : each.gaps.longestLater();
    double often =
        Math.max(
            3 * longest.quantile(periods.before(), 0.5),
            5 * usualGap.quantile(periods.before(), 0.5));
    Optional<Rise> longer = Rise.of(periods, longest, stalls, Interference::episodes);
    Optional<Rise> rise = longer.or(() -> Rise.tail(periods, longest, often, 0.1, stalls));
    if (rise.isEmpty()
        || Rise.of(
                periods,
                each -> longest.of(each) / usualGap.of(each),
                SPIKES,
                Interference::episodes)
            .isEmpty()) {
      return Optional.empty();
    }
    Measure stalled = each -> rise.get().marker().of(each) > 0 ? longest.of(each) : Double.NaN;
    double threshold = 0.99 * stalled.quantile(rise.get().where().after(), 0);
    double stall = stalled.quantile(rise.get().where().after(), 0.5);
    Culprits culprits = Culprits.of(waits, threshold);
    Measure input = each -> each.inputTokens;
    Measure spike = each -> longest.of(each) / usualGap.of(each);
    boolean fresh = spike.quantile(periods.before(), 0.75) < Gaps.STALL_FACTOR;
    boolean novel = fresh && culprits.source().tenant() != null;
    boolean matched = culprits.matchedShare() >= 0.4;
    Measure prefill = each -> each.stage("prefill");
    boolean timed = periods.has(prefill) && matched;
    boolean longPrefills =
        novel
            && timed
            && prefill.quantile(periods.where(culprits.source()::covers).after(), 0.5)
                >= HEAVY_FACTOR * prefill.quantile(periods.before(), 0.9);
    boolean heavy =
        longPrefills
            || (matched
                && culprits.promptTokens()
                    >= (novel ? HEAVY_FACTOR / 2 : HEAVY_FACTOR)
                        * input.quantile(periods.before(), 0.5));
    if (stall < Gaps.STALL_FACTOR * usualGap.quantile(periods.after(), 0.5)
        || (longer.isEmpty() && !heavy)) {
      return Optional.empty();
    }

    String reason =
        Words.percent(stalled.over(periods.after()).length / (double) periods.after().size())
            + " of requests stall for about "
            + Words.time(stall)
            + ", where the typical gap is "
            + Words.time(usualGap.quantile(periods.after(), 0.5))
            + ". "
            + words(culprits, timed);
    return Optional.of(
        new Interference(
            new Lead(
                Cause.PREFILL_INTERFERENCE,
                Symptom.ITL,
                rise.get().where(),
                culprits.source(),
                rise.get().factor(),
                timed ? Lead.Basis.MEASURED : Lead.Basis.INFERRED,
                reason),
            heavy,
            fresh,
            matched));
  }

  /** There were no stalls before, and one tenant is behind them. */
  boolean novel() {
    return fresh && lead.source().tenant() != null;
  }

  /**
   * Node names or clocks may keep stalls from lining up with the huge prompts that came with them.
   */
  Interference besides(Lead hugePrompts) {
    if (matched || !fresh) {
      return this;
    }
    return new Interference(
        new Lead(
            lead.cause(),
            lead.symptom(),
            lead.where(),
            new Source(lead.source().node(), hugePrompts.source().tenant()),
            lead.factor(),
            Lead.Basis.INFERRED,
            lead.reason()
                + " They began with very long prompts"
                + hugePrompts.source().words()
                + "."),
        true,
        true,
        false);
  }

  /** With no gaps in the events, stalls show only as a higher TPOT beside very long prompts. */
  static Optional<Interference> inferFromTpot(Decoding decoding, Lead longerPrompts) {
    if (decoding.periods.has(Symptom.TTST.measure)) {
      return Optional.empty();
    }
    Measure others =
        each ->
            longerPrompts.source().tenant() != null && longerPrompts.source().covers(each)
                ? Double.NaN
                : each.tpot;
    String reason =
        longerPrompts.reason()
            + " The events hold no gaps, so it is inferred that those prefills stall the others.";
    return Rise.of(decoding.periods, others, new Bar(1.15, 1.3, 200, Bar.LIKELY))
        .map(
            rise ->
                new Interference(
                    new Lead(
                        Cause.PREFILL_INTERFERENCE,
                        Symptom.TPOT,
                        rise.where(),
                        longerPrompts.source(),
                        rise.factor(),
                        Lead.Basis.INFERRED,
                        reason),
                    true,
                    false,
                    false));
  }

  private static String words(Culprits culprits, boolean timed) {
    Source source = culprits.source();
    String place = source.node() == null ? "" : " on node " + source.node();
    if (!(culprits.matchedShare() >= 0.4)) {
      return "Few of the stalls"
          + place
          + " can be matched to a prefill in these events, so the cause is inferred. Pauses of the engine look the same.";
    }
    return (source.tenant() == null ? "Prefills" : "Prefills of tenant " + source.tenant())
        + place
        + (Double.isNaN(culprits.promptTokens())
            ? ""
            : ", with prompts of about " + Words.number(culprits.promptTokens()) + " tokens,")
        + " overlap "
        + Words.percent(source.tenant() == null ? culprits.matchedShare() : culprits.share())
        + " of the stalled time."
        + (timed ? "" : " Their times are inferred from prompt lengths.");
  }

  /** Requests that stood still at the same time are one piece of evidence. */
  private static int episodes(List<Observation> victims) {
    List<Gaps.Stall> stalls =
        victims.stream()
            .flatMap(
                each ->
                    each.gaps.stalls().stream()
                        .max(Comparator.comparingDouble(Gaps.Stall::micros))
                        .stream())
            .sorted(Comparator.comparingLong(Gaps.Stall::fromMicros))
            .toList();
    int episodes = 0;
    long endMicros = Long.MIN_VALUE;
    for (Gaps.Stall stall : stalls) {
      episodes += stall.fromMicros() > endMicros ? 1 : 0;
      endMicros = Math.max(endMicros, stall.toMicros());
    }
    return episodes;
  }
}
