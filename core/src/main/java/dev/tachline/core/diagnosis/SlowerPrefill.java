package dev.tachline.core.diagnosis;

import java.util.Optional;

/** Whether the same prompt costs more. Where no cache counts are sent, fewer hits look just so. */
final class SlowerPrefill {
  private static final Bar SLOWER = new Bar(1.25, 1.5, 0, Bar.SURE);
  private static final double FLOOR_MICROS = 2000;

  private SlowerPrefill() {}

  static Optional<Lead> lead(Waits waits, boolean queueGrew) {
    if (waits.slower.isEmpty()) {
      return Optional.empty();
    }
    Periods periods = waits.periods;
    Measure stage = each -> each.stage("prefill");
    boolean timed = periods.has(stage);
    Measure prefill =
        timed ? stage : each -> each.engineWait() - (double) each.stages.getOrDefault("queue", 0L);
    Line usual = Line.under(periods.before(), waits.tokens, prefill);
    Measure slowdown =
        each ->
            (prefill.of(each) + FLOOR_MICROS) / (usual.at(waits.tokens.of(each)) + FLOOR_MICROS);
    Optional<Rise> rise = Rise.of(periods, slowdown, SLOWER);
    if (rise.isEmpty()) {
      return Optional.empty();
    }
    Source source = Source.of(periods, rise.get().marker());
    Periods where = periods.of(source);
    Line before = Line.under(where.before(), waits.tokens, prefill);
    Line after = Line.under(where.after(), waits.tokens, prefill);
    double tokens = waits.tokens.mean(where.before());
    double added = after.at(tokens) - before.at(tokens);
    // A queue stretches prefills a little too, as they are batched.
    boolean bulk = added >= (queueGrew ? 0.6 : 0.2) * before.at(tokens);
    // A line that starts below zero shows a prefix that cost nothing, and now does. Where the
    // lengths hardly differ, its start is noise.
    boolean varied =
        waits.tokens.quantile(where.before(), 0.9)
            > 1.3 * waits.tokens.quantile(where.before(), 0.1);
    boolean prefixLost = varied && before.fixedMicros() < 0 && after.fixedMicros() < 0.5 * added;
    boolean found =
        timed
            ? bulk || Waits.shareOf("prefill", where) >= 0.6
            : (bulk || !queueGrew)
                && (growsWithLength(where, prefill, waits.tokens)
                    || (!queueGrew && (prefixLost || stallsGrew(periods))));
    if (!found) {
      return Optional.empty();
    }
    boolean counted = periods.both().anyMatch(each -> each.cachedTokens > 0);
    double factor =
        rise.get().typical()
            ? Math.exp(where.contrast(slowdown.log()).difference())
            : rise.get().factor();
    String reason =
        "Prefill"
            + source.words()
            + " takes "
            + Words.times(factor)
            + " as long at equal prompt length. "
            + (counted
                ? "Cache hits held, so it is inferred that less compute is there for it."
                : "The events hold no cache counts, so fewer cache hits are inferred.");
    return Optional.of(
        new Lead(
            counted ? Cause.CAPACITY_DOWN : Cause.CACHE_HITS_DOWN,
            Symptom.TTFT,
            where,
            source,
            factor,
            Lead.Basis.INFERRED,
            reason));
  }

  /** A delay before the engine is the same for long and short prompts. Prefill is not. */
  private static boolean growsWithLength(Periods where, Measure time, Measure tokens) {
    double low = tokens.quantile(where.before(), 0.35);
    double high = tokens.quantile(where.before(), 0.65);
    Periods shorter = where.where(each -> tokens.of(each) < low);
    Periods longer = where.where(each -> tokens.of(each) > high);
    double lengths = tokens.quantile(longer.after(), 0.5) / tokens.quantile(shorter.after(), 0.5);
    double addedToLonger = addedTo(longer, time);
    return lengths > 1.5
        && addedToLonger > 0
        && addedToLonger >= Math.sqrt(lengths) * addedTo(shorter, time);
  }

  private static double addedTo(Periods some, Measure time) {
    return time.quantile(some.after(), 0.4) - time.quantile(some.before(), 0.4);
  }

  /** Only time spent in the engine holds up other answers. */
  private static boolean stallsGrew(Periods periods) {
    return Rise.in(periods, Symptom.ITL.measure, new Bar(1.2, 1.5, 0, Bar.LIKELY)).isPresent();
  }
}
