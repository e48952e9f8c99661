package dev.tachline.core.join;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.assembly.RequestHash;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Fits the joins' saved state to more partitions. Open requests go to their new partition. Totals
 * only add up, so they stay where they were counted.
 *
 * <p>Every join is first {@linkplain #survey surveyed}, then read anew and {@linkplain #fit
 * fitted}. So no more than two are on the heap at once, beside the bytes of the requests that move.
 */
public final class Regrouping {
  private final int partitions;
  private final Map<Integer, Map<String, byte[]>> arriving = new HashMap<>();

  /** The join that has counted the least running time. */
  private @Nullable PartitionJoin slowest;

  private int savedPartitions;
  private long clockMicros = Long.MAX_VALUE;
  private long movedRequests;

  public Regrouping(int partitions) {
    this.partitions = partitions;
    this.savedPartitions = partitions;
  }

  public void survey(SavedJoin saved) {
    PartitionJoin join = saved.join;
    if (join.savedPartitions() == 0) {
      return;
    }
    savedPartitions = Math.min(savedPartitions, join.savedPartitions());
    clockMicros = Math.min(clockMicros, join.progress().clockMicros());
    if (slowest == null || join.assembler().runningMicros() < slowest.assembler().runningMicros()) {
      slowest = join;
    }
    Map<String, byte[]> leaving = leaving(saved);
    leaving.forEach(
        (id, state) ->
            arriving.computeIfAbsent(homeOf(id), absent -> new LinkedHashMap<>()).put(id, state));
    movedRequests += leaving.size();
  }

  /** How many partitions the state was saved for; the new number if there is none. */
  public int savedPartitions() {
    return savedPartitions;
  }

  /** The time up to which every join had read. */
  public long clockMicros() {
    return clockMicros;
  }

  public long movedRequests() {
    return movedRequests;
  }

  /** Gives a join exactly the open requests that are now its own. */
  public void fit(SavedJoin saved) {
    PartitionJoin join = saved.join;
    PartitionJoin model = requireNonNull(slowest);
    if (join.savedPartitions() == 0) {
      join.beginLike(model);
    }
    // Closed requests move too, dated in running time. By this clock none expires early.
    join.assembler().takeTimeOf(model.assembler());
    leaving(saved);
    Optional.ofNullable(arriving.remove(saved.partition))
        .ifPresent(requests -> requests.forEach(join.assembler()::adopt));
  }

  private Map<String, byte[]> leaving(SavedJoin saved) {
    return saved.join.assembler().giveUp(id -> homeOf(id) != saved.partition);
  }

  private int homeOf(String requestId) {
    return RequestHash.of(requestId).partitionAmong(partitions);
  }
}
