package dev.tachline.app.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.junit.jupiter.api.Test;

class StaleRegistrationTest {
  private final Exception notLoaded = new UnsupportedVersionException("no version");

  private final AtomicInteger calls = new AtomicInteger();

  @Test
  void aControllerThatHasNotLoadedItsLogIsAskedAgain() {
    StaleRegistration.onceLoaded(failingTwice(notLoaded), Duration.ofMinutes(1));

    assertThat(calls).hasValue(3);
  }

  @Test
  void anotherFaultOrTheEndOfPatienceIsPassedOn() {
    Exception other = new TimeoutException("away");
    assertThatThrownBy(
            () -> StaleRegistration.onceLoaded(failingTwice(other), Duration.ofMinutes(1)))
        .hasCause(other);
    assertThatThrownBy(() -> StaleRegistration.onceLoaded(failingTwice(notLoaded), Duration.ZERO))
        .hasCause(notLoaded);
  }

  private Runnable failingTwice(Exception fault) {
    return () -> {
      if (calls.incrementAndGet() <= 2) {
        throw new CompletionException(fault);
      }
    };
  }
}
