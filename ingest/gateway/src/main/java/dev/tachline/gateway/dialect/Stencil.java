package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A server-sent event with its texts and whole numbers left open. Most of a stream's events differ
 * in nothing else, and filling those into a kept tree gives what parsing would, for far less.
 */
final class Stencil {
  static final int NO_MATCH = -1;

  private final byte[] event;
  private final JsonNode frame;
  private final Blank[] blanks;

  private Stencil(byte[] event, JsonNode frame, List<Blank> blanks) {
    this.event = event;
    this.frame = frame;
    this.blanks = blanks.toArray(Blank[]::new);
  }

  /** Null unless the bytes are a short, plain event whose data reads as {@code frame}. */
  static @Nullable Stencil of(byte[] bytes, int from, int to, JsonNode frame) {
    if (to - from > JsonOutline.MAX_TEXT_BYTES) {
      return null;
    }
    byte[] event = Arrays.copyOfRange(bytes, from, to);
    String text = new String(event, ISO_8859_1);
    int start = text.indexOf('{');
    String field = text.substring(text.lastIndexOf('\n', start) + 1, Math.max(0, start));
    if (!field.equals("data:") && !field.equals("data: ")) {
      return null;
    }
    try (JsonParser parser = Json.MAPPER.createParser(event, start, event.length - start)) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      return frame.equals(Json.MAPPER.readTree(event, start, event.length - start))
          ? new Stencil(event, frame, blanks(parser, event, start, frame))
          : null;
    } catch (IOException notPlain) {
      return null;
    }
  }

  /** The event that last matched. */
  JsonNode frame() {
    return frame;
  }

  /** Returns the end of the event that begins at {@code from}, if it is whole and fits. */
  int match(byte[] bytes, int from) {
    int shift = from;
    int differsAt = mismatch(bytes, shift, 0);
    for (Blank blank : blanks) {
      if (differsAt > blank.end) {
        blank.restore();
        continue;
      }
      int end = differsAt < blank.start ? NO_MATCH : blank.fill(bytes, blank.start + shift);
      if (end == NO_MATCH) {
        return NO_MATCH;
      }
      shift = end - blank.end;
      differsAt = mismatch(bytes, shift, blank.end);
    }
    return differsAt == event.length ? event.length + shift : NO_MATCH;
  }

  /** The first place in the event, from {@code at} on, where the shifted bytes differ or end. */
  private int mismatch(byte[] bytes, int shift, int at) {
    int end = Math.min(bytes.length, event.length + shift);
    int found = Arrays.mismatch(event, at, event.length, bytes, at + shift, end);
    return found < 0 ? event.length : at + found;
  }

  private static List<Blank> blanks(JsonParser parser, byte[] event, int start, JsonNode frame)
      throws IOException {
    List<Blank> blanks = new ArrayList<>();
    do {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.VALUE_STRING || token == JsonToken.VALUE_NUMBER_INT) {
        JsonPointer path = parser.getParsingContext().pathAsPointer();
        int at = start + (int) parser.currentTokenLocation().getByteOffset();
        if (frame.at(path.head()) instanceof ObjectNode parent) {
          blanks.add(new Blank(parent, parser.currentName(), event, at));
        }
      }
    } while (!parser.getParsingContext().inRoot());
    return blanks;
  }
}
