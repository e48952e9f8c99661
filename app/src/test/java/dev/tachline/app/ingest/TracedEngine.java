package dev.tachline.app.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Exports spans shaped like vLLM's, through OpenTelemetry's own SDK and exporter. */
public final class TracedEngine implements AutoCloseable {
  private static final Instant ARRIVAL = Instant.parse("2026-03-02T10:00:00Z");

  private final SdkTracerProvider provider;

  public TracedEngine(String pipelineUrl, String compression) {
    var exporter =
        OtlpHttpSpanExporter.builder()
            .setEndpoint(pipelineUrl + "/v1/traces")
            .setCompression(compression)
            .setTimeout(Duration.ofSeconds(60))
            .build();
    provider =
        SdkTracerProvider.builder()
            .setResource(Resource.builder().put("service.name", "vllm-a").build())
            .addSpanProcessor(SimpleSpanProcessor.create(exporter))
            .build();
  }

  /** One request of 900 and 11 tokens, with 50 ms of queue and 190 ms of prefill. */
  public void generate(String traceparent, String tracestate) {
    Context caller =
        W3CTraceContextPropagator.getInstance()
            .extract(
                Context.root(),
                this,
                new TextMapGetter<>() {
                  @Override
                  @SuppressWarnings("deprecation") // The interface still requires it.
                  public Iterable<String> keys(TracedEngine carrier) {
                    return List.of("traceparent", "tracestate");
                  }

                  @Override
                  public String get(TracedEngine carrier, String key) {
                    return key.equals("traceparent") ? traceparent : tracestate;
                  }
                });
    provider
        .get("vllm.llm_engine")
        .spanBuilder("llm_request")
        .setParent(caller)
        .setSpanKind(SpanKind.SERVER)
        .setStartTimestamp(ARRIVAL)
        .setAttribute("gen_ai.latency.time_to_first_token", 0.25)
        .setAttribute("gen_ai.latency.e2e", 1.25)
        .setAttribute("gen_ai.latency.time_in_queue", 0.05)
        .setAttribute("gen_ai.latency.time_in_model_prefill", 0.19)
        .setAttribute("gen_ai.usage.prompt_tokens", 900)
        .setAttribute("gen_ai.usage.completion_tokens", 11)
        .startSpan()
        .end(ARRIVAL.plusMillis(1251));
    assertThat(provider.forceFlush().join(60, TimeUnit.SECONDS).isSuccess()).isTrue();
  }

  @Override
  public void close() {
    provider.close();
  }
}
