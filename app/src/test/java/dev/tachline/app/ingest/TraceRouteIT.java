package dev.tachline.app.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.StatedTokens;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceRouteIT {
  private static final String PROTOBUF = "application/x-protobuf";
  private static final String JSON = "application/json";
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();

  private static TestGateway gateway;

  @BeforeAll
  static void start() throws Exception {
    gateway = new TestGateway();
  }

  @AfterAll
  static void stop() {
    gateway.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "none"})
  void takesWhatOpenTelemetrysOwnExporterSends(String compression) {
    try (var engine = new TracedEngine(gateway.url(), compression)) {
      engine.generate(null, null);
      engine.generate(
          "00-5b8efff798038103d269b633813fc60c-eee19b7ec3c1b174-01", "rojo=1,tachline=p-7");
    }

    List<Event> events = gateway.events(gateway.drain());
    assertThat(events).hasSize(2);
    assertThat(events)
        .filteredOn(Event.Stages.class::isInstance)
        .singleElement()
        .isEqualTo(
            new Event.Stages(
                "p-7", 1_772_445_600_000_000L, Map.of("queue", 50_000L, "prefill", 190_000L)));
    assertThat(events)
        .filteredOn(Event.Request.class::isInstance)
        .singleElement()
        .isInstanceOfSatisfying(
            Event.Request.class,
            request -> {
              assertThat(request.attribution().labels()).containsEntry("service", "vllm-a");
              assertThat(request.ttftMicros()).isEqualTo(250_000);
              assertThat(request.outcome().tokens()).isEqualTo(StatedTokens.of(900L, 11L));
            });
  }

  @Test
  void aBadSpanIsAPartialSuccessAndADeadLetterWithoutItsPrompt() throws Exception {
    var answer = post(PROTOBUF, export(5, -5));

    var partial =
        ExportTraceServiceResponse.parseFrom(expect(200, PROTOBUF, answer)).getPartialSuccess();
    assertThat(partial.getRejectedSpans()).isEqualTo(1);
    assertThat(partial.getErrorMessage()).contains("gen_ai.usage.output_tokens (-5)");
    var records = gateway.drain();
    assertThat(gateway.events(records)).hasSize(1);
    assertThat(TestGateway.rejections(records).get(0).value())
        .asString(UTF_8)
        .contains("-5")
        .doesNotContain("secret");
  }

  @Test
  void jsonIsAnsweredInJson() throws Exception {
    String export =
        """
        {"resourceSpans":[{"scopeSpans":[{"spans":[{"attributes":[{"value":{"intValue":3},"key":"gen_ai.usage.output_tokens"}]}]}]}]}""";

    assertThat(expect(200, JSON, post(JSON + "; charset=utf-8", export.getBytes(UTF_8))))
        .asString(UTF_8)
        .startsWith("{\"partialSuccess\":{\"rejectedSpans\":\"1\",\"errorMessage\":");
    assertThat(gateway.drain()).hasSize(1);
  }

  @Test
  void anEmptyExportIsAFullSuccess() throws Exception {
    assertThat(expect(200, PROTOBUF, post(PROTOBUF, new byte[0]))).isEmpty();
    assertThat(expect(200, JSON, post(JSON, "{}".getBytes(UTF_8)))).asString(UTF_8).isEqualTo("{}");
    assertThat(gateway.drain()).isEmpty();
  }

  @Test
  void aBodyThatCannotBeDecodedIsRefusedWholeAndNotKept() throws Exception {
    byte[] whole = export(5, 6);
    int oneSpan = (whole.length - 6) / 2;

    for (int missing : new int[] {1, oneSpan}) {
      byte[] status =
          expect(400, PROTOBUF, post(PROTOBUF, Arrays.copyOf(whole, whole.length - missing)));
      assertThat(
              UnknownFieldSet.parseFrom(status)
                  .getField(2)
                  .getLengthDelimitedList()
                  .get(0)
                  .toStringUtf8())
          .contains("cut off");
    }
    assertThat(expect(400, JSON, post(JSON, "{\"resourceSpans\":[secret".getBytes(UTF_8))))
        .asString(UTF_8)
        .startsWith("{\"message\":")
        .doesNotContain("secret");
    expect(415, JSON, post("text/plain", whole));
    var records = gateway.drain();
    assertThat(TestGateway.rejections(records))
        .hasSameSizeAs(records)
        .hasSize(3)
        .allMatch(record -> record.value().length == 0);
  }

  private static byte[] export(long... outputTokens) {
    var export = ExportTraceServiceRequest.newBuilder();
    var scope = export.addResourceSpansBuilder().addScopeSpansBuilder();
    for (long tokens : outputTokens) {
      var span =
          scope
              .addSpansBuilder()
              .setTraceId(ByteString.copyFromUtf8("0123456789abcdef"))
              .setSpanId(ByteString.copyFromUtf8("%8s".formatted(tokens)))
              .setStartTimeUnixNano(1_772_445_600_000_000_000L)
              .setEndTimeUnixNano(1_772_445_601_000_000_000L);
      span.addAttributesBuilder()
          .setKey("gen_ai.usage.output_tokens")
          .getValueBuilder()
          .setIntValue(tokens);
      span.addAttributesBuilder()
          .setKey("gen_ai.input.messages")
          .getValueBuilder()
          .setStringValue("secret");
    }
    return export.build().toByteArray();
  }

  private static HttpResponse<byte[]> post(String contentType, byte[] body) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(gateway.url() + "/v1/traces"))
            .header("Content-Type", contentType)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build(),
        HttpResponse.BodyHandlers.ofByteArray());
  }

  private static byte[] expect(int status, String contentType, HttpResponse<byte[]> answer) {
    assertThat(answer.statusCode()).isEqualTo(status);
    assertThat(answer.headers().firstValue("Content-Type")).contains(contentType);
    return answer.body();
  }
}
