package dev.tachline.flink.plan;

import java.io.Serializable;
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

  public boolean hasLead() {
    return !leadOffsets.equals(firstOffsets);
  }
}
