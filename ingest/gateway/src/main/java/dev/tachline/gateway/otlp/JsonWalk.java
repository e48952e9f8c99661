package dev.tachline.gateway.otlp;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.gateway.read.imported.Fields;
import java.io.IOException;

/**
 * Steps through JSON that should have a known shape. Null counts as empty, as in protobuf's JSON.
 */
final class JsonWalk {
  private final JsonParser parser;

  /** Is called on a value's first token. Whatever it leaves unread of the value is skipped. */
  interface Member {
    void read(String key) throws IOException;
  }

  /** The same for an array's element. */
  interface Element {
    void read() throws IOException;
  }

  JsonWalk(JsonParser parser) {
    this.parser = parser;
  }

  void members(String what, Member member) throws IOException {
    if (opens(JsonToken.START_OBJECT, what + " is not an object.")) {
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        member.read(key);
        parser.skipChildren();
      }
    }
  }

  void elements(String what, Element element) throws IOException {
    if (opens(JsonToken.START_ARRAY, what + " is not an array.")) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        element.read();
        parser.skipChildren();
      }
    }
  }

  /** A scalar as it is spelt; the opening bracket of anything else, which no rule accepts. */
  String text() throws IOException {
    return parser.currentToken() == JsonToken.VALUE_NULL
        ? ""
        : Fields.wholeCharacters(parser.getText());
  }

  boolean isScalar() {
    return parser.currentToken().isScalarValue();
  }

  long line() {
    return parser.currentTokenLocation().getLineNr();
  }

  private boolean opens(JsonToken opening, String complaint) {
    JsonToken token = parser.currentToken();
    if (token != opening && token != JsonToken.VALUE_NULL) {
      throw new InvalidEventException(
          Fault.MALFORMED, complaint + " None of the export was counted.");
    }
    return token == opening;
  }
}
