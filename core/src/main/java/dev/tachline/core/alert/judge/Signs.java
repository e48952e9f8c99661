package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.report.Vitals;
import dev.tachline.core.alert.report.Vitals.Sign;
import dev.tachline.core.diagnosis.Cause;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;

/**
 * Names a cause when the means of two periods leave little doubt. Causes come before their
 * symptoms: longer prompts also lengthen the queue and the gaps.
 *
 * @param arrivalsRatio the rate of arrivals now, over that before
 */
record Signs(Pair all, double arrivalsRatio, Map<String, Pair> nodes) {
  private static final double CLEAR = 1.5;
  private static final double STEADY = 1.25;

  /** The baseline, and the last minute. */
  record Pair(Vitals before, Vitals now) {
    double ratio(Sign sign) {
      return now.mean(sign) / before.mean(sign);
    }

    double growth(Sign sign) {
      return now.mean(sign) - before.mean(sign);
    }

    String change(Sign sign, DoubleFunction<String> words) {
      return " from " + words.apply(before.mean(sign)) + " to " + words.apply(now.mean(sign)) + ".";
    }
  }

  /** A cause, and a sentence that says why. */
  record Reading(Cause cause, String evidence) {}

  Optional<Reading> read() {
    if (all.growth(Sign.FAILED) >= 0.02 && all.growth(Sign.FAILED) >= all.growth(Sign.BAD) / 2) {
      return found(Cause.ERRORS, "Failed requests rose" + all.change(Sign.FAILED, Words::percent));
    }
    boolean slowerStart = all.ratio(Sign.TTFT) >= CLEAR;
    if (slowerStart && all.growth(Sign.OTHER_STAGES) >= all.growth(Sign.TTFT) / 2) {
      return found(
          Cause.SLOW_STAGE,
          "Stages outside the engine grew" + all.change(Sign.OTHER_STAGES, Words::span));
    }
    if (!slowerStart
        && !(all.ratio(Sign.LONGEST_GAP) >= CLEAR)
        && !(all.ratio(Sign.MEDIAN_GAP) >= STEADY)) {
      return slowNode();
    }
    if (arrivalsRatio >= CLEAR
        && Double.isFinite(arrivalsRatio)
        && all.ratio(Sign.PROMPT_TOKENS) < CLEAR) {
      return found(Cause.TRAFFIC_UP, "Arrivals rose " + Words.number(arrivalsRatio) + " times.");
    }
    boolean gapsSpike = all.ratio(Sign.LONGEST_GAP) >= 2 && all.ratio(Sign.MEDIAN_GAP) < STEADY;
    if (all.ratio(Sign.PROMPT_TOKENS) >= STEADY
        || cachedShare(all.before()) - cachedShare(all.now()) >= 0.2) {
      return moreToPrefill(slowerStart, gapsSpike);
    }
    if (all.ratio(Sign.FIRST_GAP) >= 2
        && gapsSpike
        && all.growth(Sign.FIRST_GAP) >= 0.7 * all.growth(Sign.LONGEST_GAP)) {
      return found(
          Cause.KV_TRANSFER, "Only the first gap grew," + all.change(Sign.FIRST_GAP, Words::span));
    }
    if (!(arrivalsRatio < STEADY)) {
      return Optional.empty();
    }
    if (all.ratio(Sign.MEDIAN_GAP) >= CLEAR || slowNode().isPresent()) {
      return slowNode()
          .or(
              () ->
                  found(
                      Cause.SLOW_DECODE,
                      "The typical gap grew" + all.change(Sign.MEDIAN_GAP, Words::span)));
    }
    if (slowerStart && all.growth(Sign.QUEUE) >= 0.7 * all.growth(Sign.TTFT) && !gapsSpike) {
      return found(
          Cause.CAPACITY_DOWN,
          "Arrivals did not rise, yet the queue grew" + all.change(Sign.QUEUE, Words::span));
    }
    return Optional.empty();
  }

  private Optional<Reading> moreToPrefill(boolean slowerStart, boolean gapsSpike) {
    // A few huge prompts stall the rest, and move the typical TTFT far less than the mean.
    double typicalShare = all.growth(Sign.MEDIAN_TTFT) / all.growth(Sign.TTFT);
    if (gapsSpike && typicalShare < 0.5 && all.ratio(Sign.PROMPT_TOKENS) >= STEADY) {
      return found(
          Cause.PREFILL_INTERFERENCE,
          "With more to prefill and the typical gap unchanged, the longest gap grew"
              + all.change(Sign.LONGEST_GAP, Words::span));
    }
    if (slowerStart && typicalShare > 0.75 && all.ratio(Sign.PROMPT_TOKENS) >= CLEAR) {
      return found(
          Cause.LONGER_PROMPTS,
          "The mean prompt's tokens rose" + all.change(Sign.PROMPT_TOKENS, Words::number));
    }
    if (slowerStart && all.ratio(Sign.PROMPT_TOKENS) < STEADY) {
      return found(
          Cause.CACHE_HITS_DOWN,
          "The cached share of prompts fell from "
              + Words.percent(cachedShare(all.before()))
              + " to "
              + Words.percent(cachedShare(all.now()))
              + ".");
    }
    return Optional.empty();
  }

  /** One node among several whose typical gap grew while the others' did not. */
  private Optional<Reading> slowNode() {
    List<Map.Entry<String, Pair>> slow =
        nodes.entrySet().stream()
            .filter(node -> node.getValue().ratio(Sign.MEDIAN_GAP) >= STEADY)
            .toList();
    if (nodes.size() < 2
        || slow.size() != 1
        || slow.get(0).getValue().ratio(Sign.MEDIAN_GAP) < CLEAR) {
      return Optional.empty();
    }
    return found(
        Cause.SLOW_DECODE,
        "The typical gap on node "
            + slow.get(0).getKey()
            + " grew"
            + slow.get(0).getValue().change(Sign.MEDIAN_GAP, Words::span));
  }

  private static double cachedShare(Vitals vitals) {
    return vitals.mean(Sign.CACHED_TOKENS) / vitals.mean(Sign.PROMPT_TOKENS);
  }

  private static Optional<Reading> found(Cause cause, String evidence) {
    return Optional.of(new Reading(cause, evidence));
  }
}
