package dev.tachline.gateway.otlp;

import static dev.tachline.gateway.otlp.Spans.CHAT;
import static dev.tachline.gateway.otlp.Spans.ENGINE;
import static dev.tachline.gateway.otlp.Spans.TRACE;
import static dev.tachline.gateway.otlp.Spans.childOf;
import static dev.tachline.gateway.otlp.Spans.export;
import static dev.tachline.gateway.otlp.Spans.span;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.gateway.read.Imported;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OtlpImporterTest {
  @Test
  void anEngineSpanIsARequestWithQueueAndPrefill() throws IOException {
    RequestRecord request =
        only(
            export(
                "service.name=vllm model=llama tenant.id=acme host.name=gpu-1 tachline.labels.gpu=h100",
                span(1, ENGINE + " gen_ai.request.id=cmpl-1")));

    assertThat(request.identity())
        .isEqualTo(
            new Identity(
                "llama",
                "acme",
                "gpu-1",
                null,
                Map.of("service", "vllm", "gpu", "h100"),
                "cmpl-1",
                TRACE));
    assertThat(request.arrivalMicros()).isEqualTo(1_772_445_600_000_000L);
    assertThat(request.latency())
        .isEqualTo(new Latency(250_000L, 1_250_000L, 100_000.0, null, null, null));
    assertThat(request.tokens()).isEqualTo(new TokenCounts(900, 0, 0, 11, 0));
    assertThat(request.stagesMicros()).isEqualTo(Map.of("queue", 50_000L, "prefill", 190_000L));
  }

  @Test
  void aConventionSpanGivesEveryClassOfTokenAndItsOwnLength() throws IOException {
    RequestRecord request =
        only(
            export(
                "host.name=laptop",
                span(
                    1,
                    CHAT
                        + " gen_ai.usage.cache_read.input_tokens=800 gen_ai.usage.cache_creation.input_tokens=50"
                        + " gen_ai.usage.reasoning.output_tokens=4 gen_ai.response.time_to_first_chunk=0.5"
                        + " server.address=api.example.com",
                    "'kind':3")));

    assertThat(request.tokens()).isEqualTo(new TokenCounts(900, 800, 50, 11, 4));
    assertThat(request.latency().ttftMicros()).isEqualTo(500_000);
    assertThat(request.latency().e2eMicros()).isEqualTo(2_000_000);
    assertThat(request.identity().node()).isEqualTo("api.example.com");
  }

  @ParameterizedTest
  @CsvSource({
    "gen_ai.response.finish_reasons=[stop], 0, OK",
    "gen_ai.response.finish_reasons=[abort], 0, CANCELLED",
    "error.type=asyncio.CancelledError, 2, CANCELLED",
    "error.type=429, 2, THROTTLED",
    "error.type=openai.RateLimitError, 2, THROTTLED",
    "http.response.status_code=400, 2, INVALID",
    "error.type=timeout, 0, ERROR",
    "a=b, 2, ERROR"
  })
  void theStatusFollowsTheSpan(String attribute, int code, Status expected) throws IOException {
    String status = "'status':{'message':'secret','code':" + code + "}";
    assertThat(only(export("", span(1, CHAT + " " + attribute, status))).status())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http.request.method=POST",
        "gen_ai.operation.name=embeddings gen_ai.usage.input_tokens=5",
        "gen_ai.operation.name=invoke_agent gen_ai.usage.output_tokens=5",
        "gen_ai.operation.name=execute_tool",
        "gen_ai.agent.name=planner gen_ai.usage.output_tokens=5"
      })
  void otherSpansAreNeitherRequestsNorErrors(String attributes) throws IOException {
    Imported imported = Imported.of(export("", span(1, attributes, "'traceId':'bad'")));

    assertThat(imported.events() + imported.reasons()).isEqualTo("[]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "gen_ai.usage.output_tokens=-1 | 'kind':3 | gen_ai.usage.output_tokens (-1) is not a count",
        "gen_ai.latency.time_in_queue=soon | 'kind':2 | gen_ai.latency.time_in_queue (soon) is not a time",
        "gen_ai.usage.cached_tokens=901 | 'kind':2 | cached_input_tokens (901) exceeds",
        "a=b | 'endTimeUnixNano':'5' | endTimeUnixNano (5) is before",
        "a=b | 'startTimeUnixNano':null | startTimeUnixNano is missing",
        "a=b | 'traceId':'xyz' | traceId (\"xyz\") is not 32 hex digits",
        "a=b | 'startTimeUnixNano':4e18,'endTimeUnixNano':4e18 | over an hour ahead"
      })
  void aBadSpanIsRejectedAloneAndWithoutItsPrompt(String attribute, String field, String reason)
      throws IOException {
    Imported imported =
        Imported.of(export("", span(1, CHAT + " " + attribute, field), span(2, CHAT)));

    assertThat(imported.requests()).hasSize(1);
    assertThat(imported.reasons())
        .singleElement()
        .asString()
        .contains("Span 0000000000000001", reason);
  }

  @Test
  void aRepeatCountsOnceHoweverItsIdsAreSpelt() throws IOException {
    String first = export("", span(1, ENGINE), span(2, ENGINE));
    String base64 =
        export(
            "", span(1, ENGINE, "'traceId':'W47/95gDgQPSabYzgT/GDA=='", "'spanId':'AAAAAAAAAAE='"));

    assertThat(
            Imported.of(first + first.replace(TRACE, TRACE.toUpperCase(Locale.ROOT)) + base64)
                .requests())
        .hasSize(2);
  }

  @Test
  void nestedSpansOfOneGenerationCountOnceAndShareTheirNames() throws IOException {
    RequestRecord request =
        only(
            export(
                "",
                span(1, CHAT + " tenant=acme"),
                span(2, "url.path=/v1", childOf(1)),
                span(3, ENGINE, childOf(2))));

    assertThat(request.identity().model() + request.identity().tenant()).isEqualTo("llamaacme");
    assertThat(request.stagesMicros()).containsKey("queue");
  }

  @Test
  void aCallInsideAnotherWithItsOwnUsageCountsToo() throws IOException {
    String inner = span(2, CHAT + " gen_ai.usage.output_tokens=3", childOf(1));

    assertThat(Imported.of(export("", span(1, CHAT), inner)).requests()).hasSize(2);
  }

  @Test
  void aCallersSpanAndTheEnginesInSeparateExportsCountOnce() throws IOException {
    String id = "cmpl-b9e42a436fb44c0ca55be73e8fe2bb64";
    String engine = ENGINE + " gen_ai.request.id=" + id + "-0";
    String both =
        export("", span(3, engine, childOf(2)))
            + export("", span(1, CHAT + " gen_ai.response.id=" + id));
    String reusedId = export("", span(4, engine + " gen_ai.usage.prompt_tokens=950", childOf(2)));

    assertThat(Imported.of(both).requests()).hasSize(1);
    assertThat(Imported.of(both + reusedId).requests()).hasSize(2);
  }

  @Test
  void anOverlongIdFromTheCallerCostsOnlyItself() throws IOException {
    String attributes = ENGINE + " gen_ai.request.id=" + "x".repeat(999);

    assertThat(only(export("", span(1, attributes))).identity().parentId()).isNull();
  }

  @Test
  void aSpanThatPassedTheProxyOnlyAddsStages() throws IOException {
    String mark = "'traceState':'nottachline=x, tachline=p-7 ,rojo=1'";
    Imported imported = Imported.of(export("", span(1, ENGINE, mark), span(2, CHAT, mark)));

    assertThat(imported.requests()).isEmpty();
    assertThat(imported.events())
        .isEqualTo(
            """
            {"type":"stages","request_id":"p-7","time":"2026-03-02T10:00:00Z","stages_us":{"prefill":190000,"queue":50000}}""");
  }

  @Test
  void optionsSupplyOnlyWhatSpansLackAndMoveThemTogether() throws IOException {
    String file = export("", span(1, ENGINE)) + export("tenant=own", span(2, CHAT));
    List<RequestRecord> requests = Imported.withOptions(file).requests();

    assertThat(requests)
        .extracting(each -> each.identity().model() + " " + each.identity().tenant())
        .containsExactly("given acme", "llama own");
    assertThat(requests)
        .extracting(each -> Micros.of(Imported.AT) - each.finishMicros())
        .containsExactly(750_000L, 0L);
    assertThat(Imported.of(file).notes()).contains("name no model");
  }

  @Test
  void aBrokenExportOrOneOfLogsCostsNoOtherLine() throws IOException {
    String whole = export("", span(1, ENGINE));
    Imported imported =
        Imported.of(
            whole.substring(0, whole.length() - 30)
                + "\n{\"resourceLogs\":[\"secret\"]}\n"
                + export("", span(2, ENGINE)));

    assertThat(imported.requests()).hasSize(1);
    assertThat(imported.reasons()).singleElement().asString().startsWith("1: The OTLP export");
  }

  private static RequestRecord only(String text) throws IOException {
    Imported imported = Imported.of(text);
    assertThat(imported.reasons()).isEmpty();
    assertThat(imported.requests()).hasSize(1);
    return imported.requests().get(0);
  }
}
