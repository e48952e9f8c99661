package dev.tachline.schemas.wire;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import java.io.IOException;
import java.util.List;

/** Writes and reads {@code dead-letter.avsc}. */
final class DeadLetterLayout {
  private static final List<Fault> FAULTS =
      List.of(
          Fault.MALFORMED,
          Fault.INVALID,
          Fault.TOO_LARGE,
          Fault.FUTURE,
          Fault.TOO_LATE,
          Fault.EXPIRED,
          Fault.CUT);

  private DeadLetterLayout() {}

  static void write(AvroOutput out, DeadLetter letter) throws IOException {
    out.text(letter.id());
    out.symbol(FAULTS, letter.fault());
    out.text(letter.reason());
    out.number(letter.receivedMicros());
    out.text(letter.topic());
    out.number(letter.partition());
    out.number(letter.offset());
    out.optionalText(letter.origin());
    out.optionalText(letter.requestId());
    out.bytes(letter.payload());
    out.number(letter.payloadBytes());
  }

  static DeadLetter read(AvroInput in) throws IOException {
    String id = in.text();
    // A newer version's kind of fault is no reason to lose the letter: its reason still tells.
    Fault fault = requireNonNullElse(in.symbol(FAULTS), Fault.INVALID);
    return new DeadLetter(
        id,
        fault,
        in.text(),
        in.number(),
        in.text(),
        in.integer(),
        in.number(),
        in.optionalText(),
        in.optionalText(),
        in.bytes(),
        in.number());
  }
}
