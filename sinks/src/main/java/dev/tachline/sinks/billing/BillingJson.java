package dev.tachline.sinks.billing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.function.Function;

/** Billing's records as JSON, for the store and the API alike. Amounts are plain decimal text. */
public final class BillingJson {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .addModule(asText(BigDecimal.class, BigDecimal::toPlainString, BigDecimal::new))
          .addModule(asText(Instant.class, Instant::toString, Instant::parse))
          .addModule(asText(YearMonth.class, YearMonth::toString, YearMonth::parse))
          .addModule(asText(ZoneId.class, ZoneId::getId, ZoneId::of))
          .build();

  private BillingJson() {}

  public static JsonNode tree(Object value) {
    return JSON.valueToTree(value);
  }

  public static <T> T read(InputStream json, Class<T> type) throws IOException {
    return JSON.readValue(json, type);
  }

  static <T> T read(String stored, Class<T> type) throws SQLException {
    try {
      return JSON.readValue(stored, type);
    } catch (JsonProcessingException e) {
      throw new SQLException("a billing document holds damaged JSON.", e);
    }
  }

  private static <T> SimpleModule asText(
      Class<T> type, Function<T, String> print, Function<String, T> parse) {
    return new SimpleModule(type.getName())
        .addSerializer(
            type,
            new ToStringSerializerBase(type) {
              private static final long serialVersionUID = 1;

              @Override
              public String valueToString(Object value) {
                return print.apply(type.cast(value));
              }
            })
        .addDeserializer(
            type,
            new FromStringDeserializer<T>(type) {
              private static final long serialVersionUID = 1;

              @Override
              protected T _deserialize(String text, DeserializationContext context) {
                return parse.apply(text);
              }
            });
  }
}
