package dev.tachline.core.alert.fleet;

import dev.tachline.core.alert.report.Census;
import java.util.Map;

/**
 * The open requests of one model on one node, over all partitions.
 *
 * @param open without the strays: requests that fell silent long before the node's last output,
 *     whose end was most likely mislaid
 * @param overdue how many are in each wait that the sender's habits do not explain
 * @param quietSeconds the time since the node's last output
 */
public record Backlog(long open, long strays, Map<Census.Wait, Long> overdue, long quietSeconds) {
  public long overdueRequests() {
    return overdue.values().stream().mapToLong(Long::longValue).sum();
  }
}
