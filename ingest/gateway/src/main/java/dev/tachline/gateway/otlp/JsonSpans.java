package dev.tachline.gateway.otlp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Decodes OTLP's JSON. It also takes what protobuf's own JSON printer makes of an export: base64
 * ids, enums by name and keys in snake case.
 */
final class JsonSpans {
  private static final int MAX_ITEMS = 16;
  private static final int MAX_ID_CHARACTERS = 40;

  /** Prompts and answers are skipped unread, and so may be longer. */
  private static final int MAX_READ_CHARACTERS = 4 << 20;

  private static final Pattern BASE64_ID = Pattern.compile("[\\w+/-]{11}=|[\\w+/-]{22}==");
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(200)
                  .maxStringLength(MAX_READ_CHARACTERS)
                  .build())
          .build();

  private final TraceExport export;
  private final JsonWalk json;
  private final long firstLine;

  JsonSpans(TraceExport export, JsonParser parser, long firstLine) {
    this.export = export;
    this.json = new JsonWalk(parser);
    this.firstLine = firstLine;
  }

  static void readAll(TraceExport export, InputStream in) throws IOException {
    try (JsonParser parser = FACTORY.createParser(in)) {
      while (parser.nextToken() != null) {
        new JsonSpans(export, parser, 1).read();
      }
    } catch (JsonProcessingException e) {
      // The parser's own message could quote a prompt.
      var where = e.getLocation();
      throw new InvalidEventException(
          Fault.MALFORMED,
          where == null
              ? "The body is nested too deeply, or has a value too long to read."
              : "The body is not valid JSON at line %s, column %s."
                  .formatted(where.getLineNr(), where.getColumnNr()));
    } catch (CharConversionException e) {
      // Zeros among the first bytes make the parser try UTF-32.
      throw new InvalidEventException(Fault.MALFORMED, "The body is not JSON in UTF-8.");
    }
  }

  /** Reads the export that the parser is on. */
  void read() throws IOException {
    json.members(
        "The export",
        key -> {
          if (key.equals("resourceSpans") || key.equals("resource_spans")) {
            json.elements(key, this::resourceSpans);
          }
        });
  }

  private void resourceSpans() throws IOException {
    Map<String, String> resource = new HashMap<>();
    json.members(
        "An entry of resourceSpans",
        key -> {
          switch (key) {
            case "resource" -> list(key, "attributes", () -> attribute(resource));
            case "scopeSpans", "scope_spans", "instrumentationLibrarySpans" ->
                json.elements(key, () -> list("An entry of " + key, "spans", () -> span(resource)));
            default -> {}
          }
        });
  }

  private void span(Map<String, String> resource) throws IOException {
    var span = new Span(resource, firstLine + json.line() - 1);
    json.members(
        "A span",
        key -> {
          switch (key) {
            case "traceId", "trace_id" -> span.traceId = id();
            case "spanId", "span_id" -> span.spanId = id();
            case "parentSpanId", "parent_span_id" -> span.parentSpanId = id();
            case "traceState", "trace_state" -> span.traceState = traceState();
            case "name" -> span.name = Attributes.cut(json.text());
            case "kind" -> span.kind = isEnum(Span.SERVER, "SPAN_KIND_SERVER") ? Span.SERVER : 0;
            case "startTimeUnixNano", "start_time_unix_nano" ->
                span.startNanos = Attributes.cut(json.text());
            case "endTimeUnixNano", "end_time_unix_nano" ->
                span.endNanos = Attributes.cut(json.text());
            case "attributes" -> json.elements(key, () -> attribute(span.attributes));
            case "status" -> json.members(key, member -> status(member, span));
            default -> {}
          }
        });
    export.add(span);
  }

  private void status(String key, Span span) throws IOException {
    if (key.equals("code") && isEnum(Span.STATUS_ERROR, "STATUS_CODE_ERROR")) {
      span.statusCode = Span.STATUS_ERROR;
    }
  }

  private void attribute(Map<String, String> into) throws IOException {
    var name = new StringBuilder();
    List<String> items = new ArrayList<>(1);
    json.members(
        "An attribute",
        key -> {
          if (key.equals("key")) {
            name.replace(0, name.length(), Attributes.cut(json.text()));
          } else if (key.equals("value")
              && (name.isEmpty() || export.attributes.isRead(name.toString()))) {
            value(items);
          }
        });
    export.attributes.keep(name.toString(), String.join(",", items), into);
  }

  private void value(List<String> items) throws IOException {
    if (json.isScalar()) {
      item(items);
      return;
    }
    json.members(
        "An attribute's value",
        key -> {
          switch (key) {
            case "stringValue",
                "intValue",
                "doubleValue",
                "boolValue",
                "string_value",
                "int_value",
                "double_value",
                "bool_value" ->
                item(items);
            case "arrayValue", "array_value" -> list(key, "values", () -> value(items));
            default -> {}
          }
        });
  }

  private void item(List<String> items) throws IOException {
    if (items.size() < MAX_ITEMS) {
      items.add(Attributes.cut(json.text()));
    }
  }

  /** Reads one array of an object. */
  private void list(String what, String name, JsonWalk.Element element) throws IOException {
    json.members(
        what,
        key -> {
          if (key.equals(name)) {
            json.elements(key, element);
          }
        });
  }

  private boolean isEnum(int number, String name) throws IOException {
    return json.text().equals(Integer.toString(number)) || json.text().equals(name);
  }

  private String traceState() throws IOException {
    String text = json.text();
    return text.substring(0, Math.min(text.length(), Span.MAX_TRACE_STATE));
  }

  private String id() throws IOException {
    String text = json.text();
    if (BASE64_ID.matcher(text).matches()) {
      return HexFormat.of()
          .formatHex(Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/')));
    }
    return text.substring(0, Math.min(text.length(), MAX_ID_CHARACTERS)).toLowerCase(Locale.ROOT);
  }
}
