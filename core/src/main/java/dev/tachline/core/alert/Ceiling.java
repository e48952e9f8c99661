package dev.tachline.core.alert;

import dev.tachline.core.policy.Match;
import dev.tachline.core.request.Identity;
import java.time.Duration;
import java.util.Set;

/**
 * A limit on a percentile, as in {@code p99 ttft > 1s for 2m}.
 *
 * @param percentile above 0, and up to 100
 * @param metric a {@link Metric}'s key, or {@code stage.NAME}
 * @param lasting how long the limit must be exceeded
 * @param over how far back the percentile looks
 * @param by what is judged apart
 * @param minRequests the fewest requests that a percentile may rest on
 */
public record Ceiling(
    String name,
    double percentile,
    String metric,
    Duration limit,
    Duration lasting,
    Duration over,
    Match match,
    Set<Split> by,
    long minRequests,
    Alert.Severity severity) {
  public static final Duration DEFAULT_OVER = Duration.ofMinutes(1);
  public static final long DEFAULT_MIN_REQUESTS = 10;

  /** What a ceiling can be judged by. */
  public enum Split {
    MODEL,
    NODE,
    TENANT
  }

  public Ceiling {
    by = Set.copyOf(by);
  }

  /** The series that a request falls in. It names the metric, so a changed rule starts afresh. */
  public Subject seriesOf(Identity identity) {
    return new Subject(
        seriesName(),
        by.contains(Split.MODEL) ? identity.model() : null,
        by.contains(Split.NODE) ? identity.node() : null,
        by.contains(Split.TENANT) ? identity.tenant() : null);
  }

  public String seriesName() {
    return metric + " " + name;
  }
}
