package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PrometheusSettingsTest extends ConfigFixture {
  @Test
  void readsTheCapAndTheAge() {
    assertThat(load("prometheus: {max_series: 1_000, max_age: 5m}").prometheus())
        .isEqualTo(new PrometheusSettings(1000, Duration.ofMinutes(5)));
  }

  @Test
  void refusesWhatWouldShowNothing() {
    assertThat(faults("prometheus: {max_series: 0, max_age: 1s}"))
        .satisfiesExactly(
            cap -> assertThat(cap).contains("prometheus.max_series", "from 1 to"),
            age -> assertThat(age).contains("prometheus.max_age", "under 10s"));
  }
}
