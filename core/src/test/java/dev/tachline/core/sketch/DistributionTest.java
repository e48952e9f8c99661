package dev.tachline.core.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistributionTest {
  private static final double[] LEVELS = {0, 0.01, 0.5, 0.9, 0.95, 0.99, 0.999, 1};

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 100, 128, 129, 1000, 50_000})
  void quantilesHoldTheBoundAfterMergingAndEncoding(int size) {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      long[] values = new long[size];
      Arrays.setAll(
          values, i -> random.nextInt(20) == 0 ? 0 : (long) Math.exp(random.nextDouble() * 22));
      Distribution merged = new Distribution();
      for (int from = 0; from < size; ) {
        int to = Math.min(size, from + 1 + random.nextInt(400));
        Distribution part = new Distribution();
        part.addAll(Arrays.copyOfRange(values, from, to));
        merged.merge(Distribution.decode(part.encode()));
        from = to;
      }
      Distribution stored = Distribution.decode(merged.encode());

      Arrays.sort(values);
      double[] quantiles = stored.quantilesMicros(LEVELS);
      for (int i = 0; i < LEVELS.length; i++) {
        double rank = LEVELS[i] * (size - 1);
        double low = (double) values[(int) rank];
        double exact = low + ((double) values[(int) Math.ceil(rank)] - low) * (rank % 1);
        assertThat(quantiles[i])
            .as("seed %d, level %s", seed, LEVELS[i])
            .isCloseTo(exact, within(exact * 0.003));
      }
      assertThat(stored.count()).isEqualTo(size);
      assertThat(stored.sumMicros()).isEqualTo((double) Arrays.stream(values).sum());
      assertThat(stored.minMicros()).isEqualTo((double) values[0]);
      assertThat(stored.maxMicros()).isEqualTo((double) values[size - 1]);
      assertThat(merged.weightBytes()).isGreaterThan(merged.encode().length);
    }
  }

  @Test
  void mergingSketchesOfAnyTwoRangesEqualsAddingTheirSamples() {
    Random random = new Random(1);
    for (int trial = 0; trial < 1000; trial++) {
      Distribution merged = new Distribution();
      Distribution direct = new Distribution();
      for (int parts = 0; parts < 4; parts++) {
        double lowest = 30 * random.nextDouble();
        double doublings = 14 * random.nextDouble();
        long[] values =
            random
                .doubles(100 + random.nextInt(100))
                .mapToLong(share -> (long) Math.pow(2, lowest + doublings * share))
                .toArray();
        Distribution part = new Distribution();
        part.addAll(values);
        merged.merge(random.nextBoolean() ? part : Distribution.decode(part.encode()));
        direct.addAll(values);
      }

      assertThat(Distribution.decode(merged.encode()).quantilesMicros(LEVELS))
          .as("trial %d", trial)
          .isEqualTo(direct.quantilesMicros(LEVELS));
    }
  }

  @Test
  void twoSamplesInterpolateAsNumpyDoes() {
    Distribution samples = new Distribution();
    samples.add(100);
    samples.add(1100);

    assertThat(samples.quantilesMicros(0.5, 0.99))
        .containsExactly(new double[] {600, 1090}, within(1e-9));
  }

  @Test
  void binsAreThoseOfAPrometheusHistogramAtSchemaSeven() {
    // Prometheus bucket i holds (2^((i-1)/128), 2^(i/128)] seconds.
    for (long micros : new long[] {1, 999, 20_000, 131_071, 131_073, 1_000_001, 77_000_000}) {
      int prometheus = (int) Math.ceil(128 * Math.log((double) micros / 1e6) / Math.log(2));
      assertThat(Bins.of(micros) + 1).isEqualTo(prometheus);
    }
  }

  @Test
  void mergingLeavesTheOtherUntouched() {
    Distribution other = new Distribution();
    other.addAll(LongStream.rangeClosed(1, 500).toArray());
    byte[] before = other.encode();
    Distribution merged = new Distribution();

    merged.merge(other);
    merged.addAll(LongStream.rangeClosed(1, 500).toArray());

    assertThat(other.encode()).isEqualTo(before);
  }

  @Test
  void whatIsNotADurationIsRefused() {
    assertThatThrownBy(() -> new Distribution().add(Double.NaN)).hasMessageContaining("NaN");
    assertThatThrownBy(() -> new Distribution().addAll(new long[] {3, -4}))
        .hasMessageContaining("-4");
  }

  @Test
  void aNewerOrCutSketchIsRefused() {
    Distribution samples = new Distribution();
    samples.add(5);
    byte[] bytes = samples.encode();

    assertThatThrownBy(() -> Distribution.decode(Arrays.copyOf(bytes, bytes.length - 1)))
        .hasMessageContaining("damaged");
    bytes[0] = 2;
    assertThatThrownBy(() -> Distribution.decode(bytes)).hasMessageContaining("newer");
  }
}
