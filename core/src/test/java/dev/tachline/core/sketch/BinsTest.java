package dev.tachline.core.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** sketches-java's mapping is the judge of the table. */
class BinsTest {
  @Test
  void theTableAgreesForEveryDurationUpToASecond() {
    assertThat(disagreeing(LongStream.rangeClosed(1, 1_000_000))).isEmpty();
  }

  @Test
  void theTableAgreesOnBothSidesOfEveryEdge() {
    LongStream nearEdges =
        IntStream.range(Bins.of(10), Bins.of(1L << 45))
            .mapToLong(bin -> (long) (Bins.MAPPING.lowerBound(bin) * 1e6))
            .flatMap(edge -> LongStream.rangeClosed(edge - 3, edge + 3));

    assertThat(disagreeing(nearEdges)).isEmpty();
  }

  @Test
  void theTableAgreesAtEveryMagnitude() {
    LongStream spread =
        new Random(1).doubles(200_000, 0, 62).mapToLong(power -> (long) Math.pow(2, power));

    assertThat(disagreeing(spread)).isEmpty();
  }

  private static long[] disagreeing(LongStream micros) {
    return micros
        .filter(value -> Bins.of(value) != Bins.MAPPING.index((double) value / 1e6))
        .toArray();
  }
}
