package dev.tachline.schemas.json;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;

/** A value that its field cannot take. The message is a sentence that lacks the field's name. */
final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private BadValueException(String message) {
    super(message, null, false, false);
  }

  /** Complains of the value that the parser is on. */
  static BadValueException at(JsonParser parser, String complaint) throws IOException {
    String value =
        switch (parser.currentToken()) {
          case START_OBJECT -> "an object";
          case START_ARRAY -> "an array";
          case VALUE_STRING -> Excerpt.quoted(parser.getText());
          default -> Excerpt.of(parser.getText());
        };
    return new BadValueException(" (" + value + ") " + complaint);
  }

  /** The same complaint, of an entry such as {@code [3]} or {@code .queue}. */
  BadValueException within(String path) {
    return new BadValueException(path + getMessage());
  }
}
