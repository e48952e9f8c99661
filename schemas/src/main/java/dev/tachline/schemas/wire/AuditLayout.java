package dev.tachline.schemas.wire;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Tally;
import java.io.IOException;
import java.util.List;

/** Writes and reads {@code dead-letter.avsc} and {@code progress.avsc}. */
final class AuditLayout {
  private static final List<Fault> FAULTS =
      List.of(
          Fault.MALFORMED,
          Fault.INVALID,
          Fault.TOO_LARGE,
          Fault.FUTURE,
          Fault.TOO_LATE,
          Fault.EXPIRED,
          Fault.CUT);

  private AuditLayout() {}

  static void writeDeadLetter(AvroOutput out, DeadLetter letter) throws IOException {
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

  static DeadLetter readDeadLetter(AvroInput in) throws IOException {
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

  static void writeProgress(AvroOutput out, Progress progress) throws IOException {
    out.number(progress.partition());
    out.number(progress.clockMicros());
    out.number(progress.events().accepted());
    out.number(progress.events().duplicate());
    out.number(progress.events().rejected());
    out.number(progress.rerouted());
    out.number(progress.expired());
    out.number(progress.spilledParts());
    out.number(progress.openRequests());
  }

  static Progress readProgress(AvroInput in) throws IOException {
    return new Progress(
        in.integer(),
        in.number(),
        new Tally(in.number(), in.number(), in.number()),
        in.number(),
        in.number(),
        in.number(),
        in.number());
  }
}
