package dev.tachline.flink.plan;

import dev.tachline.core.policy.Timeouts;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * The records that a bounded job reads, as an offset for each partition.
 *
 * @param leadOffsets from here to the first, records only tell which requests began too early
 * @param stopOffsets exclusive
 * @param endMicros the time up to which the range reaches
 */
public record Range(
    List<Long> leadOffsets, List<Long> firstOffsets, List<Long> stopOffsets, long endMicros)
    implements Serializable {

  /** How far to look back. While heartbeats run, a request that is silent for longer is closed. */
  public static Duration leadFor(Timeouts timeouts) {
    return Collections.max(List.of(timeouts.lost(), timeouts.incomplete()));
  }

  public boolean hasLead() {
    return !leadOffsets.equals(firstOffsets);
  }
}
