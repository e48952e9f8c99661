package dev.tachline.topics.range;

import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Timeouts;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The records that are reprocessed, as an offset for each partition.
 *
 * @param leadOffsets from here to the first, records only tell which requests began too early
 * @param stopOffsets exclusive
 * @param endMicros the time up to which the range reaches, which is after all of its records
 */
public record Range(
    List<Long> leadOffsets, List<Long> firstOffsets, List<Long> stopOffsets, long endMicros)
    implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(Range.class);

  /**
   * Finds the records that were asked for, among those that Kafka holds now.
   *
   * @throws TopicSetupException if Kafka does not answer
   */
  public static Range find(Offsets offsets, Reprocessing asked, Timeouts timeouts) {
    Instant from = asked.from();
    Instant to = asked.to();
    List<Long> oldest = offsets.oldest();
    List<Long> stop = to == null ? offsets.ends() : offsets.at(to);
    List<Long> first = from == null ? oldest : offsets.at(from);
    List<Long> lead = from == null ? oldest : offsets.at(from.minus(leadFor(timeouts)));
    if (IntStream.range(0, offsets.partitions())
        .anyMatch(p -> oldest.get(p) > 0 && oldest.get(p).equals(lead.get(p)))) {
      LOG.warn(
          "Kafka has deleted the start of {}, and the range reaches back to that. Its partitions may have lost different amounts, so the oldest results can be incomplete. Pass a later --from to avoid that.",
          offsets.topic());
    }
    Instant now = Instant.now();
    Instant end =
        to == null || to.isAfter(now)
            ? offsets.newest().map(newest -> newest.plusMillis(1)).orElse(now)
            : to;
    return new Range(atMost(lead, stop), atMost(first, stop), stop, Micros.of(end));
  }

  /** How far to look back. While heartbeats run, a request that is silent for longer is closed. */
  static Duration leadFor(Timeouts timeouts) {
    return Collections.max(List.of(timeouts.lost(), timeouts.incomplete()));
  }

  public int partitions() {
    return stopOffsets.size();
  }

  public boolean hasLead() {
    return !leadOffsets.equals(firstOffsets);
  }

  private static List<Long> atMost(List<Long> offsets, List<Long> limits) {
    return IntStream.range(0, offsets.size())
        .mapToObj(p -> Math.min(offsets.get(p), limits.get(p)))
        .toList();
  }
}
