package dev.tachline.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DelaysTest {
  private static final long SECOND_MICROS = 1_000_000;

  @Test
  void aRequestShowsInTheSummaryOnlyWithAllOfItsWindow() {
    Delays delays = new Delays(Duration.ofSeconds(10));
    Outcome ok = Outcome.of(Status.OK, StatedTokens.NONE);
    for (long second : new long[] {1, 9, 11}) {
      delays.sent(new Event.End("r" + second, second * SECOND_MICROS, 0, Attribution.NONE, ok));
      delays.committed("r" + second, (second + 1) * SECOND_MICROS);
    }

    delays.summarised(1, 12 * SECOND_MICROS);
    delays.summarised(2, 14 * SECOND_MICROS);
    assertThat(delays.allHaveShown()).isFalse();
    delays.summarised(3, 22 * SECOND_MICROS);

    assertThat(delays.allHaveShown()).isTrue();
    assertThat(delays.toTopic()).isEqualTo(new Delays.Spread(1, 1, 1));
    assertThat(delays.toApi()).isEqualTo(new Delays.Spread(11, 13, 13));
  }
}
