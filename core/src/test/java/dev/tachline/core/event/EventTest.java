package dev.tachline.core.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.Events;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EventTest {
  private static final Events R = new Events("r");

  @Test
  void aNegativeHttpStatusIsRefusedInEveryEncoding() {
    assertThatThrownBy(
            () ->
                new Outcome(Status.ERROR, -1, null, StatedTokens.NONE, null, false, true, Map.of()))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("http_status (-1) is negative.");
  }

  @Test
  void aRequestIdIsMeasuredInBytes() {
    assertThat(new Events("é".repeat(128)).start().requestId()).hasSize(128);
    assertThatThrownBy(() -> new Events("é".repeat(129)).start())
        .hasMessageContainingAll("request_id", "258 bytes");
  }

  @Test
  void aNegativeGapIsNamedWithItsPlace() {
    assertThatThrownBy(() -> R.tokens(0, 10, 5, -1)).hasMessage("gaps_us[1] (-1000) is negative.");
  }

  @Test
  void countsMustHaveOneEntryForEachChunk() {
    assertThatThrownBy(() -> new Event.Tokens("r", 1, 0, new long[] {5}, new int[] {1}))
        .hasMessageContaining("counts has 1 entries for 1 gaps_us");
  }

  @Test
  void anAbsurdIndexIsRefused() {
    assertThatThrownBy(() -> R.tokens(2_000_000_000, 10))
        .hasMessageContaining("index (2000000000)");
  }

  @Test
  void gapsCannotOverflowTheClock() {
    assertThatThrownBy(() -> new Event.Tokens("r", 1, 0, new long[] {Long.MAX_VALUE, 2}, null))
        .isInstanceOf(InvalidEventException.class);
  }

  @Test
  void cacheReadsAndWritesTogetherMustFitThePrompt() {
    assertThatThrownBy(() -> new StatedTokens(10L, 6L, 5L, null, null, null))
        .hasMessageContaining("(11) exceeds input_tokens (10)");
  }

  @Test
  void exactlyAnHourAheadIsAllowed() {
    long now = Events.ARRIVAL - 3_600_000_000L;
    R.start().requireNotAheadOf(now);
    assertThatThrownBy(() -> R.start().requireNotAheadOf(now - 1))
        .isInstanceOfSatisfying(
            InvalidEventException.class, e -> assertThat(e.fault()).isEqualTo(Fault.FUTURE));
  }
}
