package dev.tachline.streams;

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

  @Test
  void ticksGoOnWhenTheBrokersClockIsSetBack() {
    position.shouldTick(900_000_000, true);

    assertThat(position.shouldTick(899_000_000, true)).isFalse();
    assertThat(position.shouldTick(5_000_000, true)).isTrue();
  }

  @Test
  void aHeartbeatTicksEvenInASecondThatTrafficHasTicked() {
    assertThat(position.shouldTick(5_000_000, false)).isTrue();
    assertThat(position.shouldTick(5_010_000, false)).isFalse();
    assertThat(position.shouldTick(5_020_000, true)).isTrue();
    assertThat(position.shouldTick(5_030_000, true)).isFalse();
  }
}
