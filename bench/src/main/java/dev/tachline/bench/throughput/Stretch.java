package dev.tachline.bench.throughput;

/**
 * The part of a backlog that is measured, in events. What comes before it is the warm-up.
 *
 * @param toEvents at or past the backlog's end, the time runs until all output is committed
 */
public record Stretch(long fromEvents, long toEvents) {
  /** All that follows a share of the backlog. */
  public static Stretch after(double warmUpShare, Backlog backlog) {
    return new Stretch((long) (warmUpShare * (double) backlog.totals().events()), Long.MAX_VALUE);
  }
}
