package dev.tachline.app.deadletters;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.sinks.query.DeadLetterSearch;
import java.util.Locale;
import java.util.Optional;

/** Why a letter is not replayed. */
enum Hindrance {
  ALREADY_REPLAYED("It was replayed before."),
  TRUNCATED("Only the start of it was kept. Send the original again."),
  NOT_AN_EVENT("It is a notice or a stray record, and holds no event."),
  TOO_LATE(
      "Its request was closed and counted without it. A replay would be refused, or open the request a second time."),
  REJECTED_AGAIN("It would be rejected again.");

  private final String explanation;

  Hindrance(String explanation) {
    this.explanation = explanation;
  }

  /** What can be told without reading the payload. */
  static Optional<Hindrance> of(DeadLetterSearch.Stored stored, String eventsTopic) {
    DeadLetter letter = stored.letter();
    if (stored.replayedMicros() != null) {
      return Optional.of(ALREADY_REPLAYED);
    }
    if (letter.fault() == Fault.EXPIRED
        || letter.fault() == Fault.CUT
        || !letter.topic().equals(eventsTopic)) {
      return Optional.of(NOT_AN_EVENT);
    }
    if (letter.fault() == Fault.TOO_LATE) {
      return Optional.of(TOO_LATE);
    }
    return letter.payloadBytes() > letter.payload().length
        ? Optional.of(TRUNCATED)
        : Optional.empty();
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  String explanation() {
    return explanation;
  }
}
