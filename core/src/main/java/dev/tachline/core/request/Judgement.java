package dev.tachline.core.request;

import java.util.List;

/**
 * How a request fared against its SLO.
 *
 * @param slo the name of the SLO that judged it
 * @param missed the targets missed, such as {@code ttft} or {@code stage.retrieval}
 */
public record Judgement(String slo, Verdict verdict, List<String> missed) {
  public Judgement {
    missed = List.copyOf(missed);
  }

  /** A request's place in goodput. Good and bad requests are the eligible ones. */
  public enum Verdict {
    GOOD,
    BAD,
    /** It succeeded, but has none of the metrics that its SLO sets targets on. */
    UNMEASURED,
    /** Refused, cancelled in good time, or timed by clocks that disagree. */
    EXCLUDED;

    public boolean isEligible() {
      return this == GOOD || this == BAD;
    }
  }
}
