package dev.tachline.app.deadletters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.sinks.query.DeadLetterSearch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HindranceTest {
  @ParameterizedTest
  @CsvSource({
    "FUTURE, t.events, 2, ",
    "TOO_LARGE, t.events, 3, TRUNCATED",
    "TOO_LATE, t.events, 2, TOO_LATE",
    "EXPIRED, t.events, 2, NOT_AN_EVENT",
    "MALFORMED, t.windows, 2, NOT_AN_EVENT"
  })
  void onlyAWholeEventOfARequestThatIsNotClosedIsTried(
      Fault fault, String topic, long sentBytes, Hindrance expected) {
    DeadLetter letter =
        new DeadLetter("d", fault, "", 0, topic, 0, 0, null, null, new byte[2], sentBytes);

    assertThat(Hindrance.of(new DeadLetterSearch.Stored(letter, null), "t.events").orElse(null))
        .isEqualTo(expected);
  }
}
