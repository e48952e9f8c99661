package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.retention.Retention;
import dev.tachline.core.retention.TimelineRule;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RetentionSectionTest extends ConfigFixture {
  @Test
  void everySettingIsRead() {
    Retention retention =
        load("""
            retention:
              windows: 6h
              minutes: 7d
              hours: forever
              requests: 120d
              dead_letters: 30d
              timelines: {stall: 2s, sample: 1, max_chunks: 1000}
            """)
            .retention();

    assertThat(retention)
        .isEqualTo(
            new Retention(
                Duration.ofHours(6),
                Duration.ofDays(7),
                Retention.FOREVER,
                Retention.FOREVER,
                Duration.ofDays(120),
                Duration.ofDays(30),
                new TimelineRule(Duration.ofSeconds(2), 1, 1000)));
  }

  @Test
  void aDefaultGivesWayToTheLevelsThatAreSet() {
    Retention retention = load("retention: {windows: 30d, days: 90d}").retention();

    assertThat(retention.minutes()).hasDays(30);
    assertThat(retention.hours()).hasDays(90);
  }

  @Test
  void whatCannotBeMeantIsRefused() {
    assertThat(onlyFault("retention: {windows: 30d, hours: 7d}"))
        .contains("retention.hours", "shorter than a finer");
    assertThat(onlyFault("retention: {requests: 0d}")).contains("write forever");
    assertThat(onlyFault("retention: {timelines: {sample: 5}}")).contains("not from 0 to 1");
  }
}
