package dev.tachline.schemas.wire;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Tally;
import java.io.IOException;

/** Writes and reads {@code progress.avsc}. */
final class ProgressLayout {
  private ProgressLayout() {}

  static void write(AvroOutput out, Progress progress) throws IOException {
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

  static Progress read(AvroInput in) throws IOException {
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
