package dev.tachline.flink.state;

import dev.tachline.flink.types.Parcel;
import java.util.Arrays;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/**
 * Gives partition N a key that falls into key group N, when there are as many groups as partitions.
 * Flink deals out groups evenly, whereas a few plain numbers would hash to the same subtask.
 */
public final class PartitionKeys implements KeySelector<Parcel, Integer> {
  private static final long serialVersionUID = 1;

  private final int[] keys;

  public PartitionKeys(int partitions) {
    keys = new int[partitions];
    Arrays.fill(keys, -1);
    for (int key = 0, missing = partitions; missing > 0; key++) {
      int group = KeyGroupRangeAssignment.assignToKeyGroup(key, partitions);
      if (keys[group] < 0) {
        keys[group] = key;
        missing--;
      }
    }
  }

  public Integer of(int partition) {
    return keys[partition];
  }

  @Override
  public Integer getKey(Parcel parcel) {
    return of(parcel.partition());
  }
}
