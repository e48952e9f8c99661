package dev.tachline.sinks.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A map or list kept as JSON text, which every database can store and search. */
public final class JsonColumn<T> {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  public static final JsonColumn<Map<String, String>> TEXTS =
      new JsonColumn<>(new TypeReference<>() {});
  public static final JsonColumn<Map<String, Long>> NUMBERS =
      new JsonColumn<>(new TypeReference<>() {});
  public static final JsonColumn<List<String>> NAMES = new JsonColumn<>(new TypeReference<>() {});

  /** An escaped NUL, or any other escape, which must be passed over whole. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u0000|.)");

  private final ObjectReader reader;
  private final ObjectWriter writer;

  private JsonColumn(TypeReference<T> type) {
    reader = JSON.readerFor(type).with(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS);
    writer = JSON.writerFor(type);
  }

  public String write(T value) throws SQLException {
    if (value instanceof Map<?, ?> map && map.isEmpty()) {
      return "{}";
    }
    if (value instanceof List<?> list && list.isEmpty()) {
      return "[]";
    }
    try {
      // PostgreSQL's JSON functions refuse an escaped NUL. A bare one is stored as in any text.
      return ESCAPE
          .matcher(writer.writeValueAsString(value))
          .replaceAll(escape -> escape.group(1).length() > 1 ? "\0" : "$0");
    } catch (JsonProcessingException e) {
      throw new SQLException("a value cannot be written as JSON.", e);
    }
  }

  public T read(Row row, String column) throws SQLException {
    try {
      return reader.readValue(row.text(column));
    } catch (JsonProcessingException e) {
      throw new SQLException("the column " + column + " holds damaged JSON.", e);
    }
  }
}
