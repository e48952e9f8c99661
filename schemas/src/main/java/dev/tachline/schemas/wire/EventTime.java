package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.schemas.json.EventJson;

/** An Avro event's {@code time}, which means what the same number or text means in JSON. */
final class EventTime {
  private static final long FIRST_MILLIS = 100_000_000_000L;
  private static final long FIRST_MICROS = 100_000_000_000_000L;
  private static final long FIRST_NANOS = 100_000_000_000_000_000L;

  private EventTime() {}

  /** True for the years 1973 to 5138. */
  static boolean meansMicros(long number) {
    return number >= FIRST_MICROS && number < FIRST_NANOS;
  }

  static long micros(long number) {
    if (number < 0) {
      throw new InvalidEventException("time (" + number + ") is not between 1970 and 9999.");
    }
    if (number < FIRST_MICROS) {
      return number * (number < FIRST_MILLIS ? 1_000_000 : 1000);
    }
    return number < FIRST_NANOS ? number : number / 1000;
  }

  /** Goes through the JSON reader, so that the two formats cannot disagree on a spelling. */
  static long micros(String text) {
    String json =
        "{\"type\":\"heartbeat\",\"request_id\":\"-\",\"time\":" + TextNode.valueOf(text) + "}";
    return EventJson.parse(json.getBytes(UTF_8)).timeMicros();
  }
}
