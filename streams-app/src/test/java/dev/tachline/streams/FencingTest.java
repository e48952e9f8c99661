package dev.tachline.streams;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FencingTest {
  private final Fencing fencing = new Fencing();

  @Test
  void manyThreadsFencedAfterEachOfSeveralOutagesShowNoRival() {
    assertThat(LongStream.of(0, 0, 1, 2, 90, 90, 91, 200, 201, 3600))
        .noneMatch(second -> fencing.showsRival(SECONDS.toNanos(second)));
  }

  @Test
  void fencingThatGoesOnForOverTwoMinutesDoes() {
    assertThat(
            LongStream.of(0, 40, 80, 120, 125).mapToObj(SECONDS::toNanos).map(fencing::showsRival))
        .containsExactly(false, false, false, false, true);
  }
}
