package dev.tachline.core.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ContrastTest {
  @Test
  void aWanderingSeriesSeldomLooksChanged() {
    var random = new Random(1);
    int sure = 0;
    for (int trial = 0; trial < 500; trial++) {
      sure += Contrast.of(wander(random, 0), wander(random, 0)).z() >= Bar.LIKELY ? 1 : 0;
    }

    // A normal variable passes 2.5 three times in 500. Taken as independent, these would 170 times.
    assertThat(sure).isLessThanOrEqualTo(10);
  }

  @Test
  void aRealStepShowsThroughTheWandering() {
    var random = new Random(2);

    assertThat(Contrast.of(wander(random, 0), wander(random, 10)).z()).isGreaterThan(Bar.SURE);
  }

  @Test
  void equalConstantsAndTinySamplesProveNothing() {
    assertThat(Contrast.of(new double[50], new double[50]).z()).isZero();
    assertThat(Contrast.of(new double[] {1, 1}, new double[] {9, 9}).z()).isZero();
  }

  /** Each value keeps 95% of the one before, as waits in a busy queue do. */
  private static double[] wander(Random random, double mean) {
    double[] values = new double[600];
    double level = 3.2 * random.nextGaussian();
    for (int i = 0; i < values.length; i++) {
      level = 0.95 * level + random.nextGaussian();
      values[i] = mean + level;
    }
    return values;
  }
}
