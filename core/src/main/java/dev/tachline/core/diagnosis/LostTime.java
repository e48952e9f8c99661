package dev.tachline.core.diagnosis;

import java.util.List;
import java.util.Optional;

/**
 * Explains a longer wait for the first token when no more work arrived. The time went to a queue,
 * to prefill, or to something that is not timed.
 */
final class LostTime {
  // A queue swells and ebbs with no cause, and the more so the nearer it is to capacity.
  private static final double LEAST_FACTOR = 2;
  private static final double LEAST_FACTOR_IF_QUEUEING = 4;

  private final Waits waits;
  private final Periods periods;

  LostTime(Waits waits) {
    this.waits = waits;
    this.periods = waits.periods;
  }

  Optional<Lead> lead() {
    boolean fell = ceilingFell();
    return (fell
            ? Optional.<Lead>empty()
            : SlowerPrefill.lead(waits, waits.queued.filter(this::isQueue).isPresent()))
        .or(
            () ->
                (fell ? waits.queued : waits.surelyQueued()).flatMap(rise -> explain(rise, fell)));
  }

  /** Requests now wait while fewer run at once than used to run without any trouble. */
  boolean ceilingFell() {
    return waits
        .queued
        .filter(rise -> ceilingNow(rise) < 0.85 * ceilingBefore(rise) && isQueue(rise))
        .isPresent();
  }

  private static double ceilingBefore(Rise rise) {
    Measure decoders = each -> each.decodersAtFirstToken;
    return decoders.quantile(rise.where().before(), 0.98);
  }

  private double ceilingNow(Rise rise) {
    Periods where = rise.where();
    double longWait =
        Math.max(
            waits.excess.quantile(where.before(), 0.95),
            waits.excess.quantile(where.after(), 0.9) / 2);
    Measure decoders =
        each -> waits.excess.of(each) > longWait ? each.decodersAtFirstToken : Double.NaN;
    return decoders.quantile(where.after(), 0.9);
  }

  private Optional<Lead> explain(Rise rise, boolean ceilingFell) {
    if (!isQueue(rise)) {
      return Optional.of(stage(rise));
    }
    double least = wasQueueing(rise) ? LEAST_FACTOR_IF_QUEUEING : ceilingFell ? 1 : LEAST_FACTOR;
    return rise.factor() >= least ? Optional.of(queue(rise, ceilingFell)) : Optional.empty();
  }

  /** Whether the typical request already spent far longer waiting than on its prompt. */
  private boolean wasQueueing(Rise rise) {
    List<Observation> before = rise.where().before();
    return waits.excess.quantile(before, 0.5)
        > 2 * waits.baseline.microsPerToken() * waits.tokens.mean(before)
            + waits.excess.quantile(before, 0.15)
            + Symptom.TPOT.measure.quantile(before, 0.5);
  }

  private Lead stage(Rise rise) {
    Source source = Source.of(periods, rise.marker());
    Periods where = periods.of(source);
    String reason =
        "Requests take "
            + Words.time(where.contrast(waits.excess).difference())
            + " longer at equal prompt length, "
            + (waits.timesQueue
                ? "outside the timed stages"
                : "and do not wait their turn as in a queue")
            + ". So a slow step before the engine is inferred, such as retrieval or the network."
            + (waits.timesQueue ? "" : " Only stage timings can rule out lost capacity.");
    return new Lead(
        Cause.SLOW_STAGE, Symptom.TTFT, where, source, rise.factor(), Lead.Basis.INFERRED, reason);
  }

  private Lead queue(Rise rise, boolean fell) {
    Source source = Source.nodeOf(periods, rise.marker());
    String reason =
        waits.queueWords(rise.where())
            + " Arrivals and prompts do not account for that."
            + (fell
                ? " Requests wait while "
                    + Words.number(ceilingNow(rise))
                    + " run at once, where "
                    + Words.number(ceilingBefore(rise))
                    + " did before."
                : " So a loss of capacity is inferred.")
            + (source.node() == null ? "" : " The queue is on node " + source.node() + ".");
    return new Lead(
        Cause.CAPACITY_DOWN,
        Symptom.TTFT,
        rise.where(),
        source,
        rise.factor(),
        fell ? waits.basis() : Lead.Basis.ELIMINATION,
        reason);
  }

  /**
   * A queue holds up every tenant, lets some requests straight through, and has a memory: a request
   * waits about as long as the one before it. A slow stage adds its time to each request.
   */
  private boolean isQueue(Rise rise) {
    if (waits.timesQueue) {
      return Waits.shareOf("queue", rise.where()) >= 0.4;
    }
    Source source = Source.of(periods, rise.marker());
    if (source.tenant() != null && source.node() == null) {
      return false;
    }
    Periods where = periods.of(source);
    double added = where.contrast(waits.excess).difference();
    double addedToLuckiest =
        waits.excess.quantile(where.after(), 0.1) - waits.excess.quantile(where.before(), 0.1);
    double swell = Math.sqrt(Math.max(0, memory(where.after()) - memory(where.before())));
    Measure decoders = where.within(Dimension.NODE, each -> each.decodersAtFirstToken);
    boolean pinned =
        Samples.variance(decoders.over(where.after()))
            < 0.3 * Samples.variance(decoders.over(where.before()));
    return addedToLuckiest < 0.15 * added || swell >= (pinned ? 0.1 : 0.4) * added;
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
    return sum / count - Samples.variance(waits.excess.over(requests)) / Math.sqrt(count);
  }
}
