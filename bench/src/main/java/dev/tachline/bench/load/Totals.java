package dev.tachline.bench.load;

/**
 * What some traffic adds up to. Every request is {@code ok}. All but the events count a request
 * when its end is given out.
 *
 * @param gaps the samples of {@code itl}
 * @param gapMicros their sum
 */
public record Totals(
    long events,
    long requests,
    long inputTokens,
    long outputTokens,
    long gaps,
    long gapMicros,
    long lastFinishMicros) {
  public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0, 0);

  public Totals plus(Totals other) {
    return new Totals(
        events + other.events,
        requests + other.requests,
        inputTokens + other.inputTokens,
        outputTokens + other.outputTokens,
        gaps + other.gaps,
        gapMicros + other.gapMicros,
        Math.max(lastFinishMicros, other.lastFinishMicros));
  }
}
