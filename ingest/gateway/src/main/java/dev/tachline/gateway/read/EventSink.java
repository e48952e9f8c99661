package dev.tachline.gateway.read;

import dev.tachline.core.event.Event;
import java.io.IOException;
import java.util.function.Supplier;

/** Takes what a reader finds, in input order, on the reader's thread. */
public interface EventSink {
  /**
   * Takes a valid event, never a heartbeat.
   *
   * @param line where the event starts, from 1
   * @param bytes the event as UTF-8 JSON; good only until this call returns
   */
  void event(Event event, long line, Supplier<byte[]> bytes) throws IOException;

  void rejected(Rejection rejection) throws IOException;

  /** Takes a remark on the input as a whole that its user should see. */
  default void note(String text) {}
}
