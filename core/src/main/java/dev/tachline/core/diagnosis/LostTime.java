package dev.tachline.core.diagnosis;

import java.util.List;
import java.util.Optional;

/**
 * Explains a longer wait for the first token when no more work arrived. The time went to a queue,
 * to prefill, or to something that is not timed.
 */
final class LostTime {
  private final Waits waits;
  private final Periods periods;

  LostTime(Waits waits) {
    this.waits = waits;
    this.periods = waits.periods;
  }

  Optional<Lead> lead() {
    return slowerPrefill()
        .or(
            () ->
                waits
                    .surelyQueued()
                    .or(() -> waits.queued.filter(any -> ceilingFell()))
                    .map(this::queueOrStage));
  }

  /** Requests now wait while fewer run at once than used to run without any trouble. */
  boolean ceilingFell() {
    return waits.queued.isPresent()
        && ceilingNow() < 0.85 * ceilingBefore()
        && isQueue(waits.queued.get().where());
  }

  private double ceilingBefore() {
    Measure decoders = each -> each.decodersAtFirstToken;
    return decoders.quantile(waits.queued.orElseThrow().where().before(), 0.98);
  }

  private double ceilingNow() {
    Periods where = waits.queued.orElseThrow().where();
    double longWait =
        Math.max(
            waits.excess.quantile(where.before(), 0.95),
            waits.excess.quantile(where.after(), 0.9) / 2);
    Measure decoders =
        each -> waits.excess.of(each) > longWait ? each.decodersAtFirstToken : Double.NaN;
    return decoders.quantile(where.after(), 0.9);
  }

  private Lead queueOrStage(Rise rise) {
    Periods where = rise.where();
    if (!isQueue(where)) {
      String reason =
          "Requests take "
              + Words.time(where.contrast(waits.excess).difference())
              + " longer at equal prompt length, "
              + (waits.timesQueue
                  ? "outside the timed stages"
                  : "and do not wait their turn as in a queue")
              + ". So a slow step before the engine is inferred, such as retrieval or the network.";
      return new Lead(
          Cause.SLOW_STAGE,
          Symptom.TTFT,
          where,
          Source.of(periods, rise.marker()),
          rise.factor(),
          Lead.Basis.INFERRED,
          reason);
    }
    boolean fell = ceilingFell();
    Source source = Source.nodeOf(periods, rise.marker());
    String reason =
        waits.queueWords(where)
            + " Arrivals and prompts do not account for that."
            + (fell
                ? " Requests wait while "
                    + Words.number(ceilingNow())
                    + " run at once, where "
                    + Words.number(ceilingBefore())
                    + " did before."
                : " So a loss of capacity is inferred.")
            + (source.node() == null ? "" : " The queue is on node " + source.node() + ".");
    return new Lead(
        Cause.CAPACITY_DOWN,
        Symptom.TTFT,
        where,
        source,
        rise.factor(),
        fell ? waits.basis() : Lead.Basis.ELIMINATION,
        reason);
  }

  /**
   * A queue has a memory: a request waits about as long as the one before it, and the wait swells
   * and ebbs. A slow stage adds the same time to each, or a time of its own.
   */
  private boolean isQueue(Periods where) {
    if (waits.timesQueue) {
      return Waits.shareOf("queue", where) >= 0.4;
    }
    double added = where.contrast(waits.excess).difference();
    double swell = Math.sqrt(Math.max(0, memory(where.after()) - memory(where.before())));
    Measure decoders = each -> each.decodersAtFirstToken;
    Measure scatter = where.within(Dimension.NODE, decoders);
    boolean pinned =
        Samples.variance(scatter.over(where.after()))
            < 0.3 * Samples.variance(scatter.over(where.before()));
    return swell >= 0.35 * added || (pinned && swell >= 0.1 * added);
  }

  /** The covariance of successive waits on a node, less what chance would give. */
  private double memory(List<Observation> requests) {
    double sum = 0;
    int count = 0;
    for (List<Observation> onNode : Dimension.NODE.group(requests).values()) {
      double[] excess = waits.excess.over(onNode);
      if (excess.length >= Periods.MIN_REQUESTS) {
        sum += excess.length * Samples.autocovariance(excess, 1);
        count += excess.length;
      }
    }
    return sum / count - 2 * Samples.variance(waits.excess.over(requests)) / Math.sqrt(count);
  }

  /** Each prompt token costs more. Where no cache counts are sent, fewer hits look just so. */
  private Optional<Lead> slowerPrefill() {
    if (waits.slower.isEmpty()) {
      return Optional.empty();
    }
    Periods where = waits.slower.get().where();
    Measure stage = each -> each.stage("prefill");
    boolean timed = periods.has(stage);
    Measure prefill =
        timed ? stage : each -> each.engineWait() - (double) each.stages.getOrDefault("queue", 0L);
    Line before = Line.under(where.before(), waits.tokens, prefill);
    Line after = Line.under(where.after(), waits.tokens, prefill);
    double tokens = waits.tokens.mean(where.before());
    Measure slowdown =
        each -> (prefill.of(each) + 1000) / (before.at(waits.tokens.of(each)) + 1000);
    double added = after.at(tokens) - before.at(tokens);
    boolean perToken =
        timed || after.fixedMicros() - Math.max(0, before.fixedMicros()) < 0.4 * added;
    boolean bulk = added >= 0.2 * before.at(tokens);
    boolean counted = periods.both().anyMatch(each -> each.cachedTokens > 0);
    // A queue stretches prefills a little too, as they are batched, and then it holds the time.
    boolean queueOnly =
        waits.queued.isPresent()
            && isQueue(where)
            && !(added >= 0.6 * before.at(tokens) && (timed || perToken) && !ceilingFell());
    if (!perToken || queueOnly || !(bulk || (timed && Waits.shareOf("prefill", where) >= 0.6))) {
      return Optional.empty();
    }
    return Rise.of(periods, slowdown, new Bar(1.25, 1.5, 0, Bar.SURE))
        .map(
            rise -> {
              Source source = Source.of(periods, rise.marker());
              String reason =
                  "Prefill"
                      + source.words()
                      + " takes "
                      + Words.times(rise.factor())
                      + " as long at equal prompt length. "
                      + (counted
                          ? "Cache hits held, so it is inferred that less compute is there for it."
                          : "The events hold no cache counts, so fewer cache hits are inferred.");
              return new Lead(
                  counted ? Cause.CAPACITY_DOWN : Cause.CACHE_HITS_DOWN,
                  Symptom.TTFT,
                  where,
                  source,
                  rise.factor(),
                  Lead.Basis.INFERRED,
                  reason);
            });
  }
}
