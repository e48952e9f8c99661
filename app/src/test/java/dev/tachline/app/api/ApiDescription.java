package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.route.Reply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Holds replies against an OpenAPI document. */
record ApiDescription(JsonNode document) {

  /** By method and path, as in {@code GET /healthz}. */
  Map<String, JsonNode> operations() {
    Map<String, JsonNode> operations = new TreeMap<>();
    for (var path : document.path("paths").properties()) {
      for (var method : path.getValue().properties()) {
        operations.put(
            method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(), method.getValue());
      }
    }
    return operations;
  }

  List<String> queryParameters(String route) {
    return operations()
        .get(route)
        .path("parameters")
        .valueStream()
        .map(this::resolve)
        .filter(parameter -> parameter.path("in").asText().equals("query"))
        .map(parameter -> parameter.path("name").asText())
        .toList();
  }

  /** The status, the media type and each field must be described, and the schema must hold. */
  void assertDescribes(String route, HttpCalls.Answer answer) throws IOException {
    JsonNode responses = operations().get(route).path("responses");
    String status = Integer.toString(answer.status());
    JsonNode response =
        resolve(
            responses.path(answer.status() < 300 || responses.has(status) ? status : "default"));
    String type = answer.headers().firstValue("Content-Type").orElseThrow().split(";", -1)[0];
    assertThat(response.path("content").has(type)).as("%s: %s %s", route, status, type).isTrue();
    if (!type.endsWith("json")) {
      return;
    }
    JsonNode schema = response.path("content").path(type).path("schema");
    ObjectNode root = Reply.object();
    root.putArray("allOf").add(schema);
    root.set("components", document.path("components"));
    SchemaRegistry schemas = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    assertThat(schemas.getSchema(root).validate(answer.json())).as(route).isEmpty();
    assertNamed(List.of(schema), answer.json(), route + " $");
  }

  /** The document allows more fields, for the sake of clients. Today's must all be in it. */
  private void assertNamed(List<JsonNode> schemas, JsonNode value, String where) {
    List<JsonNode> parts = new ArrayList<>();
    schemas.forEach(schema -> flatten(schema, parts));
    if (value.isArray()) {
      List<JsonNode> items = parts.stream().map(part -> part.path("items")).toList();
      value.forEach(item -> assertNamed(items, item, where + "[]"));
    } else if (parts.stream()
        .anyMatch(part -> part.has("properties") || part.has("additionalProperties"))) {
      for (var field : value.properties()) {
        List<JsonNode> described =
            parts.stream()
                .map(
                    part ->
                        part.path("properties").has(field.getKey())
                            ? part.path("properties").get(field.getKey())
                            : part.path("additionalProperties"))
                .filter(JsonNode::isObject)
                .toList();
        assertThat(described).as("the schema of %s.%s", where, field.getKey()).isNotEmpty();
        assertNamed(described, field.getValue(), where + "." + field.getKey());
      }
    }
  }

  private void flatten(JsonNode schema, List<JsonNode> parts) {
    JsonNode resolved = resolve(schema);
    parts.add(resolved);
    for (String keyword : List.of("allOf", "oneOf", "anyOf")) {
      resolved.path(keyword).forEach(part -> flatten(part, parts));
    }
  }

  private JsonNode resolve(JsonNode node) {
    return node.has("$ref")
        ? resolve(document.requiredAt(node.get("$ref").asText().substring(1)))
        : node;
  }
}
