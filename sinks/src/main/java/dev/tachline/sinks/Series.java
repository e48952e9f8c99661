package dev.tachline.sinks;

import dev.tachline.core.summary.Summary;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Summaries through time, for each group.
 *
 * @param covered as in {@link CoveredReport}; it may cut the first and the last point short
 * @param step the one asked for, or longer if what is stored cannot be split that way
 * @param lines sorted by key
 */
public record Series(Range covered, Duration step, List<Line> lines) {

  /** One group's points, oldest first. A step in which nothing happened has none. */
  public record Line(Map<String, String> key, List<Point> points) {}

  /**
   * One step of one group.
   *
   * @param start a multiple of the step, counted from 1970 in UTC
   * @param meanOpen how many requests were running at the close of its windows, on average
   */
  public record Point(Instant start, Summary summary, double meanOpen) {}
}
