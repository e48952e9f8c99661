package dev.tachline.gateway.dialect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.core.event.Limits;
import org.jspecify.annotations.Nullable;

/** Reads fields that may be missing, null or of the wrong kind. */
final class Json {
  /** As lenient as Python's, which writes -Infinity for a log probability. */
  static final ObjectMapper MAPPER =
      new ObjectMapper(
          JsonFactory.builder()
              .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private Json() {}

  /** The first of the values that is a possible count of tokens. */
  static @Nullable Long count(JsonNode... values) {
    for (JsonNode value : values) {
      if (value.isNumber()
          && value.doubleValue() >= 0
          && value.doubleValue() <= Limits.MAX_TOKENS) {
        return value.longValue();
      }
    }
    return null;
  }

  static long countOrZero(JsonNode value) {
    Long count = count(value);
    return count == null ? 0 : count;
  }

  /** Empty for anything but text. */
  static String text(JsonNode value) {
    return value.isTextual() ? value.textValue() : "";
  }

  /** NaN for anything but a number. */
  static double number(JsonNode value) {
    return value.isNumber() ? value.doubleValue() : Double.NaN;
  }
}
