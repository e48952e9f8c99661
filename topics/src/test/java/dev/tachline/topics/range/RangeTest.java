package dev.tachline.topics.range;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.policy.Timeouts;
import org.junit.jupiter.api.Test;

class RangeTest {
  @Test
  void theLeadCoversWhicheverTimeoutIsLonger() {
    assertThat(Range.leadFor(new Timeouts(ofMinutes(10), ofMinutes(1), ofDays(1)))).hasMinutes(10);
    assertThat(Range.leadFor(new Timeouts(ofMinutes(1), ofMinutes(5), ofDays(1)))).hasMinutes(5);
  }
}
