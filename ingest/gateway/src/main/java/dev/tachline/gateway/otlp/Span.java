package dev.tachline.gateway.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A span as it was sent, in either encoding. Values stay text until they are needed, so that a bad
 * one costs only its own span, and only if that span is a generation.
 */
final class Span {
  static final int SERVER = 2;
  static final int STATUS_ERROR = 2;

  /** Past the 32 longest members that W3C allows. */
  static final int MAX_TRACE_STATE = 20_000;

  /** Shared with its neighbours, and complete only once the export has been read. */
  final Map<String, String> resource;

  /** Only the attributes that {@link Attributes} knows, so never a prompt or an answer. */
  final Map<String, String> attributes = new HashMap<>();

  final long line;
  String traceId = "";
  String spanId = "";
  String parentSpanId = "";
  String traceState = "";
  String name = "";
  int kind;
  int statusCode;
  String startNanos = "0";
  String endNanos = "0";

  Span(Map<String, String> resource, long line) {
    this.resource = resource;
    this.line = line;
  }

  /**
   * The value of the first of these attributes that the span has, or else that its resource has.
   */
  @Nullable String find(List<String> keys) {
    return Stream.of(attributes, resource)
        .flatMap(held -> keys.stream().map(held::get))
        .filter(value -> value != null)
        .findFirst()
        .orElse(null);
  }

  boolean hasAny(List<String> keys) {
    return keys.stream().anyMatch(attributes::containsKey);
  }

  /** A high estimate of the heap that it takes, without its resource. */
  long weightBytes() {
    return 600L
        + 2L * (traceState.length() + name.length() + startNanos.length() + endNanos.length())
        + weightBytes(attributes);
  }

  static long weightBytes(Map<String, String> attributes) {
    long bytes = 0;
    for (Map.Entry<String, String> each : attributes.entrySet()) {
      bytes += 128L + each.getKey().length() + each.getValue().length();
    }
    return bytes;
  }

  /** What a dead letter keeps of it. */
  byte[] toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("traceId", traceId).put("spanId", spanId);
    json.put("startTimeUnixNano", startNanos).put("endTimeUnixNano", endNanos);
    new TreeMap<>(resource).forEach(json.putObject("resource")::put);
    new TreeMap<>(attributes).forEach(json.putObject("attributes")::put);
    return json.toString().getBytes(UTF_8);
  }
}
