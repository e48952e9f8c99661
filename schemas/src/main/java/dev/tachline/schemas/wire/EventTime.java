package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.schemas.json.EventJson;

/** An Avro event's {@code time}, which means what the same number or text means in JSON. */
final class EventTime {

  private EventTime() {}

  static long micros(long number) {
    if (number < 0) {
      throw new InvalidEventException("time (" + number + ") is not between 1970 and 9999.");
    }
    return Micros.ofEpochNumber(number);
  }

  /** Goes through the JSON reader, so that the two formats cannot disagree on a spelling. */
  static long micros(String text) {
    String json =
        "{\"type\":\"heartbeat\",\"request_id\":\"-\",\"time\":" + TextNode.valueOf(text) + "}";
    return EventJson.parse(json.getBytes(UTF_8)).timeMicros();
  }
}
