package dev.tachline.core.join;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TickScheduleTest {
  private final TickSchedule ticks = new TickSchedule();

  @Test
  void ticksGoOnWhenTheBrokersClockIsSetBack() {
    ticks.shouldTick(900_000_000, true);

    assertThat(ticks.shouldTick(899_000_000, true)).isFalse();
    assertThat(ticks.shouldTick(5_000_000, true)).isTrue();
  }

  @Test
  void aHeartbeatTicksEvenInASecondThatTrafficHasTicked() {
    assertThat(ticks.shouldTick(5_000_000, false)).isTrue();
    assertThat(ticks.shouldTick(5_010_000, false)).isFalse();
    assertThat(ticks.shouldTick(5_020_000, true)).isTrue();
    assertThat(ticks.shouldTick(5_030_000, true)).isFalse();
  }
}
