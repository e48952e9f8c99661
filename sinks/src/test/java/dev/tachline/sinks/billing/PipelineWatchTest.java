package dev.tachline.sinks.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PipelineWatchTest extends BooksFixture {
  private static final Instant END = Instant.parse("2026-04-01T00:00:00Z");

  @Test
  void aMonthClosesOnlyOnceAllThatWasSentIsStoredOrTheServerStoppedWithNothingLeft() {
    PipelineWatch watch = new PipelineWatch(store, () -> 0);
    reportClock(Instant.now());
    assertThat(watch.settled(Duration.ZERO).lag(END)).contains("stopped or behind");
    watch.restIfCaughtUp(Duration.ZERO);
    assertThat(watch.settled(Duration.ZERO).lag(END)).contains("stopped or behind");

    CompletableFuture<Void> stop =
        CompletableFuture.runAsync(
            () -> watch.restIfCaughtUp(Duration.ofMinutes(1)), task -> new Thread(task).start());
    while (!stop.isDone()) {
      reportClock(Instant.now());
    }
    stop.join();
    reportClock(Instant.now().minus(Duration.ofDays(1)));
    assertThat(watch.settled(Duration.ZERO).lag(END)).isNull();

    watch.wake();
    assertThat(watch.settled(Duration.ZERO).lag(END)).contains("stopped or behind");
  }
}
