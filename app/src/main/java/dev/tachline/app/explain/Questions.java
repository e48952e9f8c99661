package dev.tachline.app.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.config.ScenarioLoader;
import dev.tachline.core.diagnosis.Split;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.schemas.json.EventJson;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads a question from the words that the command and the route share. */
final class Questions {
  private Questions() {}

  /** Each throws {@link IllegalArgumentException} with a message for the user. */
  static @Nullable Duration window(String name, @Nullable String text) {
    try {
      return text == null ? null : ScenarioLoader.duration(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(name + " (\"" + text + "\") " + e.getMessage(), e);
    }
  }

  static @Nullable Split split(@Nullable String text) {
    return text == null ? null : Split.parse(text);
  }

  /** A time as events spell it: RFC 3339, or a number since the epoch. */
  static @Nullable Instant time(String name, @Nullable String text) {
    if (text == null) {
      return null;
    }
    // In a query, an offset's plus sign that was not escaped arrives as a space.
    String time = text.strip().replaceFirst("(T[\\d:.]+) (\\d\\d:\\d\\d)$", "$1+$2");
    ObjectNode event =
        JsonNodeFactory.instance
            .objectNode()
            .put("type", "start")
            .put("request_id", "r")
            .put("model", "m")
            .put("time", time);
    try {
      return Micros.toInstant(EventJson.parse(event.toString().getBytes(UTF_8)).timeMicros());
    } catch (InvalidEventException e) {
      throw new IllegalArgumentException(
          name + " (\"" + text + "\") is not a time with a zone, such as 2026-03-02T10:00:00Z.", e);
    }
  }
}
