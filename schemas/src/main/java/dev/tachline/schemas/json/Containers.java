package dev.tachline.schemas.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Reads the array or object that a parser is on. */
final class Containers {
  private static final int FIRST_CAPACITY = 32;

  /** Far past what any event may have, so that the event's own check names the true count. */
  private static final int MAX_ENTRIES = 10_000;

  interface ValueReader<T> {
    T read(JsonParser parser) throws IOException;
  }

  private Containers() {}

  /** Refuses an event with more gaps or counts than any answer has, without holding them. */
  static void requireRoom(JsonParser event) throws IOException {
    event.nextToken();
    for (String name = event.nextFieldName(); name != null; name = event.nextFieldName()) {
      Field field = Field.named(name);
      if (event.nextToken() == JsonToken.START_ARRAY
          && (field == Field.GAPS_US || field == Field.COUNTS)) {
        for (int size = 1; event.nextToken() != JsonToken.END_ARRAY; size++) {
          if (size > Limits.MAX_CHUNKS) {
            throw new InvalidEventException(
                name + " passes the limit of " + Limits.MAX_CHUNKS + " chunks in an answer.");
          }
          event.skipChildren();
        }
      }
      event.skipChildren();
    }
  }

  static long[] durations(JsonParser parser) throws IOException {
    requireArray(parser);
    long[] values = new long[FIRST_CAPACITY];
    int size = 0;
    try {
      for (; parser.nextToken() != JsonToken.END_ARRAY; size++) {
        values = size == values.length ? Arrays.copyOf(values, size * 2) : values;
        values[size] = Scalars.duration(parser);
      }
    } catch (BadValueException bad) {
      throw bad.within("[" + size + "]");
    }
    return Arrays.copyOf(values, size);
  }

  static int[] counts(JsonParser parser) throws IOException {
    requireArray(parser);
    int[] values = new int[FIRST_CAPACITY];
    int size = 0;
    try {
      for (; parser.nextToken() != JsonToken.END_ARRAY; size++) {
        values = size == values.length ? Arrays.copyOf(values, size * 2) : values;
        values[size] = Scalars.smallCount(parser);
      }
    } catch (BadValueException bad) {
      throw bad.within("[" + size + "]");
    }
    return Arrays.copyOf(values, size);
  }

  static <T> Map<String, T> named(JsonParser parser, ValueReader<T> reader) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw BadValueException.at(parser, "is not an object of names and values.");
    }
    Map<String, T> entries = new HashMap<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      try {
        if (!Scalars.isUnicode(name)) {
          throw BadValueException.at(parser, "has half of a Unicode character in its name.");
        }
        if (entries.size() == MAX_ENTRIES) {
          throw BadValueException.at(parser, "is one of far too many entries.");
        }
        entries.put(name, reader.read(parser));
      } catch (BadValueException bad) {
        throw bad.within("." + Excerpt.of(name));
      }
    }
    return entries;
  }

  private static void requireArray(JsonParser parser) throws IOException {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      throw BadValueException.at(parser, "is not an array of numbers.");
    }
  }
}
