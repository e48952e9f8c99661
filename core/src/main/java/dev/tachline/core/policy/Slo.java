package dev.tachline.core.policy;

import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Ceilings that a request must meet all at once. Equal passes.
 *
 * @param targets ceilings by name: one of {@link #METRIC_TARGETS}, or {@code stage.NAME}
 * @param objective the share of eligible requests that should be good
 */
public record Slo(String name, Match match, Map<String, Duration> targets, double objective) {
  public static final String STAGE_PREFIX = "stage.";

  /** The target {@code itl} is a ceiling on the request's longest gap. */
  public static final List<String> METRIC_TARGETS = List.of("ttft", "tpot", "itl", "e2e");

  /** Judges the requests that no configured SLO matches. */
  public static final Slo DEFAULT =
      new Slo(
          "default",
          Match.ALL,
          Map.of(
              "ttft",
              Duration.ofSeconds(1),
              "tpot",
              Duration.ofMillis(100),
              "itl",
              Duration.ofMillis(500)),
          0.99);

  public Slo {
    for (String target : targets.keySet()) {
      if (!isTarget(target)) {
        throw new IllegalArgumentException(target + " is not a target.");
      }
    }
    targets = Collections.unmodifiableMap(new TreeMap<>(targets));
  }

  public static boolean isTarget(String name) {
    return METRIC_TARGETS.contains(name)
        || (name.startsWith(STAGE_PREFIX) && name.length() > STAGE_PREFIX.length());
  }

  /** Judges a request that succeeded, on the targets whose metric it has. */
  public Judgement judgeSuccess(Latency latency, Map<String, Long> stagesMicros) {
    boolean measured = false;
    List<String> missed = new ArrayList<>(0);
    for (Map.Entry<String, Duration> target : targets.entrySet()) {
      Number micros = measure(target.getKey(), latency, stagesMicros);
      if (micros != null) {
        measured = true;
        if (micros.doubleValue() > (double) Micros.of(target.getValue())) {
          missed.add(target.getKey());
        }
      }
    }
    Verdict verdict = missed.isEmpty() ? Verdict.GOOD : Verdict.BAD;
    return new Judgement(name, measured ? verdict : Verdict.UNMEASURED, missed);
  }

  /**
   * Judges a request whose caller left: it is bad if it had already missed a target, and otherwise
   * says nothing about the service. Both waits include the silence before the caller left.
   */
  public Judgement judgeCancelled(
      @Nullable Long firstWaitMicros, @Nullable Long longestWaitMicros, @Nullable Long e2eMicros) {
    Latency waits = new Latency(firstWaitMicros, e2eMicros, null, null, longestWaitMicros, null);
    Judgement judgement = judgeSuccess(waits, Map.of());
    return judgement.verdict() == Verdict.BAD ? judgement : verdict(Verdict.EXCLUDED);
  }

  /** A verdict that does not depend on the targets. */
  public Judgement verdict(Verdict verdict) {
    return new Judgement(name, verdict, List.of());
  }

  private static @Nullable Number measure(
      String target, Latency latency, Map<String, Long> stagesMicros) {
    return switch (target) {
      case "ttft" -> latency.ttftMicros();
      case "tpot" -> latency.tpotMicros();
      case "itl" -> latency.maxGapMicros();
      case "e2e" -> latency.e2eMicros();
      default -> stagesMicros.get(target.substring(STAGE_PREFIX.length()));
    };
  }
}
