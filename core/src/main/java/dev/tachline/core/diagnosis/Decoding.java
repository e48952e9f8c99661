package dev.tachline.core.diagnosis;

import java.util.Optional;

/** Whether the typical gap grew, and by more than the load accounts for. */
final class Decoding {
  private static final double FLOOR_MICROS = 200;
  private static final Bar SLOWER = new Bar(1.15, 1.25, FLOOR_MICROS, Bar.LIKELY);
  private static final Bar MUCH_SLOWER = new Bar(1.5, 2, FLOOR_MICROS, Bar.LIKELY);
  private static final Bar AT_EQUAL_LOAD = new Bar(1.12, 1.2, 0, Bar.SURE);

  /** Under a load that was never seen before, the expected gap is an extrapolation. */
  private static final double LEAST_UNDER_NEW_LOAD = 1.4;

  /** A request's typical time per token, which neither a stall nor its first gap moves much. */
  final Measure pace;

  final Periods periods;

  Decoding(Periods all) {
    periods = all.settled();
    // A store keeps the timelines of the worst requests, so medians from them would be biased.
    boolean timelines =
        periods.both().noneMatch(each -> each.gaps.timelineDropped())
            && periods.has(each -> each.gaps.medianPerToken());
    pace = timelines ? each -> each.gaps.medianPerToken() : each -> each.gaps.trimmedPerToken();
  }

  /** Answers are slower by enough to blame whatever raised the load. */
  Optional<Rise> muchSlower() {
    return Rise.of(periods, pace, MUCH_SLOWER);
  }

  Optional<Lead> lead(boolean loadRose) {
    if (Rise.of(periods, pace, SLOWER).isEmpty()) {
      return Optional.empty();
    }
    // Two groups' nameless nodes may differ in number, so their loads cannot be compared.
    boolean loadKnown =
        periods.atMicros() != null || periods.both().noneMatch(each -> each.node.isEmpty());
    var earlier = new LoadModel(periods.before(), pace);
    Measure slowdown = loadKnown ? each -> pace.of(each) / earlier.expectedMicros(each) : pace;
    return Rise.of(periods, slowdown, AT_EQUAL_LOAD)
        .flatMap(rise -> lead(rise, slowdown, loadRose));
  }

  private Optional<Lead> lead(Rise rise, Measure slowdown, boolean loadRose) {
    Source source = Source.nodeOf(periods, rise.marker());
    Periods where = source.node() == null ? rise.where() : periods.of(source);
    double typical = Math.exp(where.contrast(slowdown.log()).difference());
    boolean bulk =
        typical >= AT_EQUAL_LOAD.typicalFactor() && (rise.typical() || source.node() != null);
    if (loadRose) {
      var later = new LoadModel(where.after(), pace);
      Measure backwards = each -> pace.of(each) / later.expectedMicros(each);
      if (!(Math.min(typical, Math.exp(where.contrast(backwards.log()).difference()))
          >= LEAST_UNDER_NEW_LOAD)) {
        return Optional.empty();
      }
    }
    double factor = bulk ? typical : rise.factor();
    String reason =
        bulk
            ? "The typical gap grew from "
                + Words.time(pace.quantile(where.before(), 0.5))
                + " to "
                + Words.time(pace.quantile(where.after(), 0.5))
                + " a token, and is "
                + Words.times(factor)
                + " what it was at equal load."
            : "In "
                + Words.percent(rise.marker().mean(rise.where().after()))
                + " of requests"
                + rise.where().subject()
                + ", the typical gap is "
                + Words.times(factor)
                + " what it was at equal load.";
    boolean streamed = periods.has(each -> each.ttft);
    return Optional.of(
        new Lead(
            Cause.SLOW_DECODE,
            Symptom.TPOT,
            where,
            source,
            factor,
            streamed ? Lead.Basis.MEASURED : Lead.Basis.INFERRED,
            reason
                + (streamed
                    ? ""
                    : " That is inferred from end-to-end times, which include any queue.")));
  }
}
