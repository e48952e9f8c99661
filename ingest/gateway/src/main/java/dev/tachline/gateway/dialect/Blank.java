package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import org.jspecify.annotations.Nullable;

/** A text or a whole number that a {@link Stencil} leaves open. It takes only the usual forms. */
final class Blank {
  private static final int MAX_DIGITS = 9;

  /** Where it lies in the stencil's event, without its quotes. */
  final int start;

  final int end;

  private final ObjectNode parent;
  private final String name;
  private final JsonNode original;
  private final boolean isText;
  private boolean filled;

  Blank(ObjectNode parent, String name, byte[] event, int valueAt) {
    this.parent = parent;
    this.name = name;
    original = parent.path(name);
    isText = original.isTextual();
    start = isText ? valueAt + 1 : valueAt;
    end = isText ? textEnd(event, start) : digitsEnd(event, start + 1);
  }

  void restore() {
    if (filled) {
      parent.replace(name, original);
      filled = false;
    }
  }

  /** Takes the value that begins at {@code from}, and returns its end. */
  int fill(byte[] bytes, int from) {
    int to = isText ? textEnd(bytes, from) : digitsEnd(bytes, from);
    JsonNode value = isText ? text(bytes, from, to) : number(bytes, from, to);
    if (value == null) {
      return Stencil.NO_MATCH;
    }
    parent.replace(name, value);
    filled = true;
    return to;
  }

  private static int textEnd(byte[] bytes, int from) {
    int at = from;
    while (at < bytes.length && bytes[at] != '"') {
      at += bytes[at] == '\\' ? 2 : 1;
    }
    return at;
  }

  private static int digitsEnd(byte[] bytes, int from) {
    int at = from;
    while (at < bytes.length && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }

  private static @Nullable JsonNode text(byte[] bytes, int from, int to) {
    if (to >= bytes.length || to - from >= JsonOutline.MAX_TEXT_BYTES) {
      return null;
    }
    boolean plain = true;
    for (int at = from; at < to; at++) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        return null;
      }
      plain &= bytes[at] != '\\';
    }
    if (plain) {
      return TextNode.valueOf(new String(bytes, from, to - from, UTF_8));
    }
    try {
      return Json.MAPPER.readTree(new String(bytes, from - 1, to - from + 2, UTF_8));
    } catch (JsonProcessingException badEscape) {
      return null;
    }
  }

  private static @Nullable JsonNode number(byte[] bytes, int from, int to) {
    if (to == from || to - from > MAX_DIGITS || (bytes[from] == '0' && to - from > 1)) {
      return null;
    }
    int number = 0;
    for (int at = from; at < to; at++) {
      number = 10 * number + (bytes[at] - '0');
    }
    return IntNode.valueOf(number);
  }
}
