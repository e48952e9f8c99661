package dev.tachline.app.analyze;

import dev.tachline.core.assembly.BoundedAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Rejection;
import java.util.function.Supplier;

/** Gives an assembler the events that {@link InputOptions} reads. */
public record AssemblerSink(BoundedAssembler assembler) implements EventSink {
  @Override
  public void event(Event event, long line, Supplier<byte[]> bytes) {
    assembler.accept(event);
  }

  @Override
  public void rejected(Rejection rejection) {
    // InputOptions has reported and counted it, and the file still holds its bytes.
  }
}
