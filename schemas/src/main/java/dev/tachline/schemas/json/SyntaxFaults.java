package dev.tachline.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import java.io.IOException;
import java.util.regex.Pattern;

/** Words the parser's complaints for someone who has the input but not our code. */
final class SyntaxFaults {
  /** Where Jackson's messages turn to its own settings and grammar. */
  private static final Pattern DETAIL =
      Pattern.compile(": was expecting \\(| \\(for |: enable |: expected a valid| \\(not recog");

  private static final int SHOWN_BYTES = 4 * Excerpt.CHARACTERS + 4;

  private SyntaxFaults() {}

  /** A field's text is too long to read, which leaves the parser of no more use. */
  static final class LongText extends IOException {
    private static final long serialVersionUID = 1;

    LongText(String field) {
      super(field + " holds a text of over " + EventJson.MAX_READ_CHARACTERS + " characters.");
    }
  }

  static InvalidEventException notAnObject(byte[] json, int offset, int length) {
    String text = opening(json, offset, length);
    return malformed(
        text.isEmpty()
            ? "The event is empty. Expected a JSON object."
            : "Expected a JSON object, found " + Excerpt.quoted(text) + ".");
  }

  static InvalidEventException explain(IOException cause, byte[] json, int offset, int length) {
    if (cause instanceof LongText) {
      return new InvalidEventException(Fault.TOO_LARGE, String.valueOf(cause.getMessage()));
    }
    if (!opening(json, offset, length).startsWith("{")
        || !(cause instanceof JsonProcessingException fault)) {
      return notAnObject(json, offset, length);
    }
    String message = String.valueOf(fault.getOriginalMessage());
    if (fault instanceof StreamConstraintsException) {
      return new InvalidEventException(
          Fault.TOO_LARGE,
          message.contains("nesting")
              ? "The event is nested deeper than the limit of " + EventJson.MAX_DEPTH + " levels."
              : "A number or field name in the event is too long to read.");
    }
    if (message.contains("end-of-input")) {
      return malformed("The JSON is cut off after " + length + " bytes.");
    }
    if (message.contains("UTF-8")) {
      return malformed("The event holds bytes that are not valid UTF-8.");
    }
    String brief = Excerpt.of(DETAIL.split(message, 2)[0], 4 * Excerpt.CHARACTERS);
    return malformed("Not valid JSON. " + brief + ".");
  }

  private static String opening(byte[] json, int offset, int length) {
    return new String(json, offset, Math.min(length, SHOWN_BYTES), UTF_8)
        .replace("\uFEFF", "")
        .strip();
  }

  private static InvalidEventException malformed(String reason) {
    return new InvalidEventException(Fault.MALFORMED, reason);
  }
}
