package dev.tachline.gateway.otlp;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import com.google.protobuf.WireFormat;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.resource.v1.Resource;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Decodes an export one span at a time, since a whole one takes many times its size as objects. */
final class ProtobufSpans {
  private static final int MAX_SPAN_BYTES = 16 << 20;
  private static final int MAX_ITEMS = 16;

  private final TraceExport export;
  private final CodedInputStream in;

  private interface FieldReader {
    /** Reads a message, up to the limit that is in force. */
    void read() throws IOException;
  }

  ProtobufSpans(TraceExport export, InputStream in) {
    this.export = export;
    this.in = CodedInputStream.newInstance(in);
  }

  void read() throws IOException {
    try {
      fields(Map.of(ExportTraceServiceRequest.RESOURCE_SPANS_FIELD_NUMBER, this::resourceSpans));
    } catch (InvalidProtocolBufferException e) {
      throw new InvalidEventException(
          Fault.MALFORMED,
          "The body is not a protobuf ExportTraceServiceRequest, or is cut off. JSON needs Content-Type: application/json.");
    }
  }

  private void resourceSpans() throws IOException {
    Map<String, String> resource = new HashMap<>();
    fields(
        Map.of(
            ResourceSpans.RESOURCE_FIELD_NUMBER,
            () -> keep(parse(Resource.parser()).getAttributesList(), resource),
            ResourceSpans.SCOPE_SPANS_FIELD_NUMBER,
            () -> fields(Map.of(ScopeSpans.SPANS_FIELD_NUMBER, () -> span(resource)))));
  }

  private void span(Map<String, String> resource) throws IOException {
    var sent = parse(io.opentelemetry.proto.trace.v1.Span.parser());
    var span = new Span(resource, 1);
    span.traceId = hex(sent.getTraceId());
    span.spanId = hex(sent.getSpanId());
    span.parentSpanId = hex(sent.getParentSpanId());
    span.traceState = sent.getTraceState();
    span.name = Attributes.cut(sent.getName());
    span.kind = sent.getKindValue();
    span.statusCode = sent.getStatus().getCodeValue();
    span.startNanos = Long.toUnsignedString(sent.getStartTimeUnixNano());
    span.endNanos = Long.toUnsignedString(sent.getEndTimeUnixNano());
    keep(sent.getAttributesList(), span.attributes);
    export.add(span);
  }

  /** Reads the message fields that have a reader, and skips all else. */
  private void fields(Map<Integer, FieldReader> readers) throws IOException {
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      FieldReader reader = readers.get(WireFormat.getTagFieldNumber(tag));
      if (reader != null
          && WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        int outerLimit = in.pushLimit(in.readRawVarint32());
        reader.read();
        require(in.getBytesUntilLimit() == 0);
        in.popLimit(outerLimit);
      } else {
        require(in.skipField(tag));
      }
    }
  }

  private <T> T parse(Parser<T> parser) throws IOException {
    if (in.getBytesUntilLimit() > MAX_SPAN_BYTES) {
      throw new InvalidEventException(
          Fault.TOO_LARGE,
          "A span is over the limit of 16 MiB. None of the export was counted. Turn off the capture of prompts and answers.");
    }
    return parser.parseFrom(in);
  }

  private void keep(List<KeyValue> sent, Map<String, String> into) {
    for (KeyValue attribute : sent) {
      if (export.attributes.isRead(attribute.getKey())) {
        export.attributes.keep(attribute.getKey(), text(attribute.getValue()), into);
      }
    }
  }

  private static String text(AnyValue value) {
    return switch (value.getValueCase()) {
      case STRING_VALUE -> value.getStringValue();
      case INT_VALUE -> Long.toString(value.getIntValue());
      case DOUBLE_VALUE -> Double.toString(value.getDoubleValue());
      case BOOL_VALUE -> Boolean.toString(value.getBoolValue());
      case ARRAY_VALUE ->
          value.getArrayValue().getValuesList().stream()
              .limit(MAX_ITEMS)
              .map(ProtobufSpans::text)
              .collect(Collectors.joining(","));
      default -> "";
    };
  }

  private static String hex(ByteString id) {
    return HexFormat.of().formatHex(id.substring(0, Math.min(id.size(), 20)).toByteArray());
  }

  private static void require(boolean wellFormed) throws InvalidProtocolBufferException {
    if (!wellFormed) {
      throw new InvalidProtocolBufferException("A message ends before its stated length.");
    }
  }
}
