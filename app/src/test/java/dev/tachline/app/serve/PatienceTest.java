package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.schemas.registry.RegistryUnavailableException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;

class PatienceTest {
  private final RuntimeException kafkaAway =
      new IllegalStateException("Cannot list the topics.", new TimeoutException());

  private final Lifetime lifetime = new Lifetime();
  private final List<String> said = new ArrayList<>();
  private final Patience patience = new Patience(lifetime, Duration.ZERO, said::add);

  @Test
  void aStepIsRepeatedThroughEveryOutageAndEachIsNamedOnce() {
    Deque<RuntimeException> faults =
        new ArrayDeque<>(
            List.of(kafkaAway, kafkaAway, new RegistryUnavailableException("No answer.")));

    patience.run(
        () -> {
          if (!faults.isEmpty()) {
            throw faults.remove();
          }
        });

    assertThat(said)
        .containsExactly(
            "Waiting for Kafka. Cannot list the topics.",
            "Waiting for the schema registry. No answer.");
  }

  @Test
  void aRefusalIsNotWaitedOut() {
    RuntimeException refusal = new IllegalStateException(new TopicAuthorizationException("No."));

    assertThatThrownBy(() -> failWith(refusal)).isSameAs(refusal);
  }

  @Test
  void aStopEndsTheWait() {
    lifetime.stop();

    assertThatThrownBy(() -> failWith(kafkaAway)).isInstanceOf(CancellationException.class);
  }

  private void failWith(RuntimeException fault) {
    patience.run(
        () -> {
          throw fault;
        });
  }
}
