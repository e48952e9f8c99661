package dev.tachline.app.fuzz;

import com.google.protobuf.ByteString;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;

/** A trace export, written by OpenTelemetry's own classes. */
final class SpanSeeds {
  private static final long START_NANOS = (Seeds.NOW_MICROS - 60_000_000) * 1000;

  private SpanSeeds() {}

  /** A caller's span, the engine's inside it, and an engine's that passed the proxy. */
  static byte[] export() {
    var export = ExportTraceServiceRequest.newBuilder();
    var resource = export.addResourceSpansBuilder();
    resource
        .getResourceBuilder()
        .addAttributes(text("service.name", "vllm"))
        .addAttributes(text("tachline.labels.gpu", "h100"));
    ArrayValue reasons = ArrayValue.newBuilder().addValues(text("", "stop").getValue()).build();
    Span.Builder caller =
        span(1)
            .setKind(Span.SpanKind.SPAN_KIND_CLIENT)
            .addAttributes(text("gen_ai.operation.name", "chat"))
            .addAttributes(text("tenant", "acme"))
            .addAttributes(
                pair(
                    "gen_ai.response.finish_reasons",
                    AnyValue.newBuilder().setArrayValue(reasons)));
    caller.addEventsBuilder().setName("prompt").addAttributes(text("content", "private"));
    Span.Builder failed =
        engine(3).setTraceState("tachline=r1").addAttributes(text("error.type", "429"));
    failed.getStatusBuilder().setCodeValue(2).setMessage("busy");
    resource
        .addScopeSpansBuilder()
        .addSpans(caller)
        .addSpans(engine(2).setParentSpanId(caller.getSpanId()))
        .addSpans(failed);
    return export.build().toByteArray();
  }

  static Span.Builder engine(int number) {
    return span(number)
        .setKind(Span.SpanKind.SPAN_KIND_SERVER)
        .addAttributes(
            pair("gen_ai.latency.time_to_first_token", AnyValue.newBuilder().setDoubleValue(0.25)))
        .addAttributes(
            pair("gen_ai.latency.time_in_queue", AnyValue.newBuilder().setDoubleValue(0.01)));
  }

  static KeyValue text(String key, String value) {
    return pair(key, AnyValue.newBuilder().setStringValue(value));
  }

  private static Span.Builder span(int number) {
    return Span.newBuilder()
        .setTraceId(ByteString.copyFromUtf8("0123456789abcdef"))
        .setSpanId(ByteString.copyFromUtf8("%08d".formatted(number)))
        .setName("llm_request")
        .setStartTimeUnixNano(START_NANOS)
        .setEndTimeUnixNano(START_NANOS + 2_000_000_000)
        .addAttributes(text("gen_ai.request.model", "llama"))
        .addAttributes(text("gen_ai.response.id", "cmpl-0123456789abcdef0123-0"))
        .addAttributes(pair("gen_ai.usage.input_tokens", AnyValue.newBuilder().setIntValue(90)))
        .addAttributes(pair("gen_ai.usage.output_tokens", AnyValue.newBuilder().setIntValue(9)));
  }

  private static KeyValue pair(String key, AnyValue.Builder value) {
    return KeyValue.newBuilder().setKey(key).setValue(value).build();
  }
}
