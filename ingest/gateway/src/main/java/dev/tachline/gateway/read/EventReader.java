package dev.tachline.gateway.read;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.schemas.json.EventJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** Reads a stream of Tachline events. */
public final class EventReader {
  private EventReader() {}

  /** Reads to the end of {@code in}, which is left open. */
  public static void read(InputStream in, long nowMicros, EventSink sink) throws IOException {
    read(in, nowMicros, Long.MAX_VALUE, sink);
  }

  /** Throws {@link InputTooLargeException} past {@code maxBytes} of decompressed input. */
  public static void read(InputStream in, long nowMicros, long maxBytes, EventSink sink)
      throws IOException {
    var lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
    long number = 0;
    long total = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      number++;
      byte[] bytes = line.getBytes(StandardCharsets.UTF_8);
      total += bytes.length + 1;
      if (total > maxBytes) {
        throw new InputTooLargeException(maxBytes);
      }
      if (line.isBlank()) {
        continue;
      }
      Event event;
      try {
        event = EventJson.parse(bytes);
        event.requireNotAheadOf(nowMicros);
      } catch (InvalidEventException e) {
        sink.rejected(new Rejection(number, e.fault(), e.reason(), bytes, bytes.length));
        continue;
      }
      if (!(event instanceof Event.Heartbeat)) {
        sink.event(event, number, () -> bytes);
      }
    }
  }
}
