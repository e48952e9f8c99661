package dev.tachline.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BackoffTest {
  @Test
  void workThatKeepsFailingIsTriedEverLessOftenButOnceAnHour() {
    Backoff backoff = new Backoff();
    List<Long> tries = new ArrayList<>();

    for (long second = 0; second < 9000; second++) {
      if (backoff.allows(second * 1_000_000_000)) {
        tries.add(second);
        backoff.failed(second * 1_000_000_000);
      }
    }

    assertThat(tries).startsWith(0L, 5L, 15L, 35L).endsWith(2555L, 5115L, 8715L);
    backoff.succeeded();
    assertThat(backoff.allows(9000 * 1_000_000_000L)).isTrue();
  }
}
