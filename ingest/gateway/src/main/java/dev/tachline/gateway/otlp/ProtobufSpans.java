package dev.tachline.gateway.otlp;

import static io.opentelemetry.proto.trace.v1.Span.ATTRIBUTES_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.END_TIME_UNIX_NANO_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.KIND_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.NAME_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.PARENT_SPAN_ID_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.SPAN_ID_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.START_TIME_UNIX_NANO_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.STATUS_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.TRACE_ID_FIELD_NUMBER;
import static io.opentelemetry.proto.trace.v1.Span.TRACE_STATE_FIELD_NUMBER;

import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.resource.v1.Resource;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Status;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Decodes OTLP's protobuf. */
final class ProtobufSpans {
  private static final int MAX_SPAN_BYTES = 16 << 20;
  private static final int MAX_ITEMS = 16;
  private static final int MAX_ARRAY_DEPTH = 8;
  private static final int MAX_ID_BYTES = 20;

  /** Enough for all the characters that {@link Attributes#cut} keeps. */
  private static final int MAX_TEXT_BYTES = 1024;

  private final TraceExport export;
  private final ProtobufWalk in;

  ProtobufSpans(TraceExport export, InputStream in) {
    this.export = export;
    this.in = new ProtobufWalk(in);
  }

  void read() throws IOException {
    in.message(only(ExportTraceServiceRequest.RESOURCE_SPANS_FIELD_NUMBER, this::resourceSpans));
  }

  private void resourceSpans() throws IOException {
    Map<String, String> resource = new HashMap<>();
    in.members(
        field -> {
          switch (field) {
            case ResourceSpans.RESOURCE_FIELD_NUMBER ->
                in.members(only(Resource.ATTRIBUTES_FIELD_NUMBER, () -> attribute(resource)));
            case ResourceSpans.SCOPE_SPANS_FIELD_NUMBER ->
                in.members(only(ScopeSpans.SPANS_FIELD_NUMBER, () -> span(resource)));
            default -> {}
          }
        });
  }

  private void span(Map<String, String> resource) throws IOException {
    if (in.size() > MAX_SPAN_BYTES) {
      throw new InvalidEventException(
          Fault.TOO_LARGE,
          "A span is over the limit of 16 MiB. None of the export was counted. Turn off the capture of prompts and answers.");
    }
    var span = new Span(resource, 1);
    in.members(
        field -> {
          switch (field) {
            case TRACE_ID_FIELD_NUMBER -> span.traceId = id();
            case SPAN_ID_FIELD_NUMBER -> span.spanId = id();
            case PARENT_SPAN_ID_FIELD_NUMBER -> span.parentSpanId = id();
            case TRACE_STATE_FIELD_NUMBER -> span.traceState = in.text(Span.MAX_TRACE_STATE);
            case NAME_FIELD_NUMBER -> span.name = text();
            case KIND_FIELD_NUMBER -> span.kind = (int) in.number();
            case START_TIME_UNIX_NANO_FIELD_NUMBER ->
                span.startNanos = Long.toUnsignedString(in.number());
            case END_TIME_UNIX_NANO_FIELD_NUMBER ->
                span.endNanos = Long.toUnsignedString(in.number());
            case ATTRIBUTES_FIELD_NUMBER -> attribute(span.attributes);
            case STATUS_FIELD_NUMBER ->
                in.members(
                    only(Status.CODE_FIELD_NUMBER, () -> span.statusCode = (int) in.number()));
            default -> {}
          }
        });
    export.add(span);
  }

  private void attribute(Map<String, String> into) throws IOException {
    String[] key = {""};
    List<String> items = new ArrayList<>(1);
    in.members(
        field -> {
          if (field == KeyValue.KEY_FIELD_NUMBER) {
            key[0] = text();
          } else if (field == KeyValue.VALUE_FIELD_NUMBER
              && (key[0].isEmpty() || export.attributes.isRead(key[0]))) {
            value(items, 0);
          }
        });
    export.attributes.keep(key[0], String.join(",", items), into);
  }

  private void value(List<String> items, int depth) throws IOException {
    in.members(
        field -> {
          if (items.size() == MAX_ITEMS || depth > MAX_ARRAY_DEPTH) {
            return;
          }
          switch (field) {
            case AnyValue.STRING_VALUE_FIELD_NUMBER -> items.add(text());
            case AnyValue.INT_VALUE_FIELD_NUMBER -> items.add(Long.toString(in.number()));
            case AnyValue.DOUBLE_VALUE_FIELD_NUMBER ->
                items.add(Double.toString(Double.longBitsToDouble(in.number())));
            case AnyValue.BOOL_VALUE_FIELD_NUMBER -> items.add(Boolean.toString(in.number() != 0));
            case AnyValue.ARRAY_VALUE_FIELD_NUMBER ->
                in.members(only(ArrayValue.VALUES_FIELD_NUMBER, () -> value(items, depth + 1)));
            default -> {}
          }
        });
  }

  private String text() throws IOException {
    return Attributes.cut(in.text(MAX_TEXT_BYTES));
  }

  private String id() throws IOException {
    return HexFormat.of().formatHex(in.bytes(MAX_ID_BYTES));
  }

  private static ProtobufWalk.Member only(int wanted, JsonWalk.Element reader) {
    return field -> {
      if (field == wanted) {
        reader.read();
      }
    };
  }
}
