package dev.tachline.core.diagnosis;

import java.util.List;
import java.util.Optional;

/** Splits the time to the first token into what the prompt needs and what was spent waiting. */
final class Waits {
  private static final double FLOOR_MICROS = 5000;
  private static final Bar SLOWER = new Bar(1.2, 1.5, FLOOR_MICROS, Bar.LIKELY);
  private static final Bar QUEUED = new Bar(1.5, 2.5, FLOOR_MICROS, Bar.LIKELY);
  private static final Bar SURELY_QUEUED = new Bar(1.5, 3, FLOOR_MICROS, Bar.SURE);

  final Periods periods;

  /** Prompt tokens that were not cached; the usual number where a request does not say. */
  final Measure tokens;

  /** What a prompt cost before. */
  final Line baseline;

  /** The time in the engine beyond that cost. */
  final Measure excess;

  /** The engine's TTFT rose, for whatever reason. */
  final Optional<Rise> slower;

  /** It rose at equal uncached length. */
  final Optional<Rise> queued;

  final boolean timesQueue;
  private final Measure atUsualLength;

  Waits(Periods periods) {
    this.periods = periods;
    Measure uncached = Observation::uncachedTokens;
    double usualTokens =
        periods.has(each -> each.inputTokens) ? uncached.quantile(periods.before(), 0.5) : 1;
    tokens = each -> Double.isNaN(each.uncachedTokens()) ? usualTokens : each.uncachedTokens();
    baseline = Line.under(periods.before(), tokens, Observation::engineWait);
    excess = each -> each.engineWait() - baseline.at(tokens.of(each));
    // A wait matters in proportion to the whole TTFT that callers were used to.
    double usual =
        Symptom.TTFT.measure.quantile(periods.before(), 0.5)
            - excess.quantile(periods.before(), 0.5);
    atUsualLength = each -> Math.max(0, usual) + Math.max(0, excess.of(each));
    slower = Rise.of(periods, Observation::engineWait, SLOWER, List::size);
    queued = slower.isEmpty() ? Optional.empty() : Rise.of(periods, atUsualLength, QUEUED);
    timesQueue = periods.has(each -> each.stage("queue"));
  }

  /** Once a source is known from other evidence, its own requests need no search to be found. */
  Optional<Periods> slowerFor(Source source) {
    Optional<Rise> own =
        source.equals(Source.NONE)
            ? Optional.empty()
            : Rise.in(periods.of(source), each -> each.engineWait() + FLOOR_MICROS, SLOWER);
    return own.or(() -> slower).map(Rise::where);
  }

  Optional<Rise> surelyQueued() {
    return queued.flatMap(any -> Rise.of(periods, atUsualLength, SURELY_QUEUED));
  }

  /** The share of the rise in mean TTFT that a stage accounts for; NaN if it is not timed. */
  static double shareOf(String stage, Periods where) {
    Periods timed = where.where(each -> each.hasFirstToken() && each.stages.containsKey(stage));
    return timed.contrast(each -> each.stage(stage)).difference()
        / timed.contrast(Observation::engineWait).difference();
  }

  /** A sentence on how much of the rise is waiting. */
  String queueWords(Periods where) {
    if (timesQueue) {
      return "Queue time explains " + Words.percent(shareOf("queue", where)) + " of it.";
    }
    double share =
        where.contrast(excess).difference() / where.contrast(Observation::engineWait).difference();
    return "Waiting explains " + Words.percent(share) + " of it, as inferred from prompt lengths.";
  }

  Lead.Basis basis() {
    return timesQueue ? Lead.Basis.MEASURED : Lead.Basis.INFERRED;
  }
}
