package dev.tachline.app.export;

import static dev.tachline.app.export.Column.Type.FLAG;
import static dev.tachline.app.export.Column.Type.MONEY;
import static dev.tachline.app.export.Column.Type.TEXT;
import static dev.tachline.app.export.Column.Type.TIME;
import static dev.tachline.app.export.Column.Type.WHOLE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every page of {@code /api/v1/usage}, so that the file and the route cannot disagree. */
final class UsageSheet {
  static final List<String> PARAMETERS = List.of("from", "to", "tenant", "model", "step");

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<Column<JsonNode>> COLUMNS =
      Stream.of(
              columns(TIME, "start"),
              columns(TEXT, "tenant", "model", "status"),
              columns(FLAG, "billable", "estimated", "unpriced", "unknown_tenant"),
              columns(WHOLE, "requests", "input_tokens", "cached_input_tokens"),
              columns(WHOLE, "cache_write_tokens", "output_tokens", "reasoning_tokens"),
              columns(TEXT, "price_rule"),
              columns(WHOLE, "tier_above_input_tokens"),
              columns(TEXT, "currency"),
              columns(MONEY, "input_rate", "cached_input_rate", "cache_write_rate"),
              columns(MONEY, "output_rate", "reasoning_rate", "cost"))
          .flatMap(group -> group)
          .toList();

  private UsageSheet() {}

  static Sheet<JsonNode> of(Endpoint usage, Call call) {
    Map<String, String> query = new HashMap<>(Map.of("limit", "10000"));
    for (String name : PARAMETERS) {
      String value = call.text(name);
      if (value != null) {
        query.put(name, value);
      }
    }
    return new Sheet<>(COLUMNS, reader -> read(usage, query, reader));
  }

  private static void read(Endpoint usage, Map<String, String> query, Consumer<JsonNode> reader)
      throws IOException {
    String cursor = "";
    while (cursor != null) {
      List<Map.Entry<String, String>> parameters = new ArrayList<>(query.entrySet());
      parameters.add(Map.entry("cursor", cursor));
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      usage.answer(parameters).body().writeTo(body);
      JsonNode page = JSON.readTree(body.toByteArray());
      page.required("rows").forEach(reader);
      cursor = page.path("next_cursor").textValue();
    }
  }

  private static Stream<Column<JsonNode>> columns(Column.Type type, String... names) {
    return Arrays.stream(names)
        .map(name -> new Column<>(name, type, row -> value(row, name, type)));
  }

  private static @Nullable Object value(JsonNode row, String name, Column.Type type) {
    JsonNode field = row.get(name);
    if (field.isNull()) {
      return null;
    }
    return switch (type) {
      case TEXT -> field.asText();
      case WHOLE -> field.asLong();
      case FRACTION -> field.asDouble();
      case FLAG -> field.asBoolean();
      case TIME -> Instant.parse(field.asText());
      case MONEY -> new BigDecimal(field.asText());
    };
  }
}
