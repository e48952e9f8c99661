package dev.tachline.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TrendTest {
  @Test
  void aSlowLeakIsARise() {
    Trend trend = Trend.of(LongStream.range(300, 380).boxed().toList());

    assertThat(trend.risesByAtMost(0.10)).isFalse();
  }

  @Test
  void aWarmUpAndOneSpikeAreNot() {
    Trend trend =
        Trend.of(
            LongStream.range(0, 80).map(i -> i < 20 ? i : i == 70 ? 900 : 300).boxed().toList());

    assertThat(trend).isEqualTo(new Trend(300, 300));
  }
}
