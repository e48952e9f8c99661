package dev.tachline.core.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReadPositionTest {
  private long logStart;
  private final ReadPosition position = new ReadPosition(() -> logStart);

  @Test
  void gapsLeftByTransactionsAreNotLoss() {
    assertThat(LongStream.of(0, 2, 500).map(position::pass)).containsOnly(0L);
  }

  @Test
  void recordsDeletedWhileRunningAreCounted() {
    position.pass(0);
    logStart = 1001;

    assertThat(position.pass(1001)).isEqualTo(1000);
  }
}
