package dev.tachline.app.deadletters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.FreePort;
import dev.tachline.app.access.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLettersCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "--request-id=", "--reason="})
  void anEmptyFilterIsRefusedAndNotTakenForAllLetters(String filter) throws Exception {
    Outcome replay =
        Outcome.of("dead-letters", "replay", filter, "--url=http://127.0.0.1:" + FreePort.take());

    assertThat(replay.exitCode()).isEqualTo(2);
    assertThat(replay.err()).contains("is empty");
  }
}
