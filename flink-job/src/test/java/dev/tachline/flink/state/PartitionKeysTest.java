package dev.tachline.flink.state;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionKeysTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "4, 2", "4, 4", "12, 3", "12, 6", "300, 100"})
  void everySubtaskGetsAsManyPartitions(int partitions, int parallelism) {
    PartitionKeys keys = new PartitionKeys(partitions);
    int[] held = new int[parallelism];
    for (int partition = 0; partition < partitions; partition++) {
      held[
          KeyGroupRangeAssignment.assignKeyToParallelOperator(
              keys.of(partition), partitions, parallelism)]++;
    }

    assertThat(held).containsOnly(partitions / parallelism);
  }
}
