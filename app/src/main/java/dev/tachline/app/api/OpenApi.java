package dev.tachline.app.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** The OpenAPI description: one document, joined from a file for each area. */
final class OpenApi {
  private static final List<String> AREAS =
      List.of(
          "root",
          "ingest",
          "windows",
          "requests",
          "billing",
          "erase",
          "alerts",
          "explain",
          "dead-letters",
          "dashboard");

  private OpenApi() {}

  static Endpoint endpoint() {
    return Endpoint.get("/api/v1/openapi.json", Access.OPERATORS, "The OpenAPI description.")
        .answerPromptly(call -> Reply.json(document()));
  }

  static ObjectNode document() throws IOException {
    YAMLMapper yaml = new YAMLMapper();
    ObjectNode whole = Reply.object();
    for (String area : AREAS) {
      try (InputStream file = OpenApi.class.getResourceAsStream("openapi/" + area + ".yaml")) {
        join(whole, yaml.readTree(file), area + ".yaml: ");
      }
    }
    return whole;
  }

  private static void join(ObjectNode whole, JsonNode part, String where) {
    for (Map.Entry<String, JsonNode> field : part.properties()) {
      JsonNode present = whole.get(field.getKey());
      if (present == null) {
        whole.set(field.getKey(), field.getValue());
      } else if (present instanceof ObjectNode object) {
        join(object, field.getValue(), where + field.getKey() + ".");
      } else {
        throw new IllegalStateException(where + field.getKey() + " is also in another file.");
      }
    }
  }
}
