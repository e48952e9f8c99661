package dev.tachline.sinks;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A map or list kept as JSON text, which every database can store and search. */
final class JsonColumn<T> {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  static final JsonColumn<Map<String, String>> TEXTS = new JsonColumn<>(new TypeReference<>() {});
  static final JsonColumn<Map<String, Long>> NUMBERS = new JsonColumn<>(new TypeReference<>() {});
  static final JsonColumn<List<String>> NAMES = new JsonColumn<>(new TypeReference<>() {});

  /** Values are in Base64. */
  static final JsonColumn<Map<String, byte[]>> BYTES = new JsonColumn<>(new TypeReference<>() {});

  private final ObjectReader reader;
  private final ObjectWriter writer;

  private JsonColumn(TypeReference<T> type) {
    reader = JSON.readerFor(type);
    writer = JSON.writerFor(type);
  }

  String write(T value) throws SQLException {
    if (value instanceof Map<?, ?> map && map.isEmpty()) {
      return "{}";
    }
    try {
      return writer.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new SQLException("a value cannot be written as JSON.", e);
    }
  }

  T read(ResultSet row, String column) throws SQLException {
    try {
      return reader.readValue(row.getString(column));
    } catch (JsonProcessingException e) {
      throw new SQLException("the column " + column + " holds damaged JSON.", e);
    }
  }
}
