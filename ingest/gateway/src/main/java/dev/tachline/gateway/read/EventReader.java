package dev.tachline.gateway.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Reads a stream of Tachline events: JSON Lines, an array, or objects laid out in any way, in any
 * Unicode encoding, plain or gzipped. Whatever is not an event becomes one rejection.
 */
public final class EventReader {
  private EventReader() {}

  /**
   * Reads to the end of {@code in}, which is left open.
   *
   * @param nowMicros events dated over an hour after this are rejected
   */
  public static void read(InputStream in, long nowMicros, EventSink sink) throws IOException {
    read(in, nowMicros, Long.MAX_VALUE, sink);
  }

  /**
   * The same, with a cap.
   *
   * @throws InputTooLargeException past {@code maxBytes} of decompressed input
   */
  public static void read(InputStream in, long nowMicros, long maxBytes, EventSink sink)
      throws IOException {
    try (DecodedInput text = DecodedInput.open(in, maxBytes)) {
      new Splitter(text, List.of(), ReadOptions.withClock(() -> nowMicros), sink).read();
    }
  }
}
