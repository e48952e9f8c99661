package dev.tachline.gateway.read.aiperf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.gateway.read.Imported;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AiperfImporterTest {
  private static final String OK =
      """
      {"metadata": {"x_request_id": "a", "request_start_ns": 1772445600000000000, \
      "request_end_ns": 1772445600400000000, "benchmark_phase": "profiling", "was_cancelled": false}, \
      "metrics": {"time_to_first_token": {"value": 250.0004, "unit": "ms"}, \
      "time_to_first_output_token": {"value": 270.0008, "unit": "ms"}, \
      "request_latency": {"value": 300.0012, "unit": "ms"}, \
      "inter_chunk_latency": {"value": [20.0004, 30.0004], "unit": "ms"}, \
      "input_sequence_length": {"value": 10}, "output_sequence_length": {"value": 3}, \
      "reasoning_token_count": {"value": 1}}, "error": null}
      """;

  @Test
  void keepsTimesReasoningAndTheStartOfTheAnswer() throws IOException {
    Imported run = Imported.of(OK);

    assertThat(run.events())
        .contains(
            "\"aiperf-a\"",
            "[20000,30001]",
            "\"answer_index\":1",
            "\"reasoning_tokens\":1",
            "\"model\":\"unknown\"");
    assertThat(run.requests().get(0).latency().ttftMicros()).isEqualTo(250_000);
    assertThat(run.requests().get(0).latency().e2eMicros()).isEqualTo(300_001);
    assertThat(run.notes()).contains("--model");
  }

  @Test
  void theOlderLayoutGivesTheSameEvents() throws IOException {
    String older =
        OK.replace("time_to_first_token", "ttft").replace("request_start_ns", "timestamp_ns");

    assertThat(Imported.of(older).events()).isEqualTo(Imported.of(OK).events());
  }

  @ParameterizedTest
  @CsvSource({
    "499, CANCELLED",
    "429, THROTTLED",
    "400, INVALID",
    "408, ERROR",
    "503, ERROR",
    "null, ERROR"
  })
  void anErrorsCodeGivesTheStatus(String code, Status status) throws IOException {
    String error = "{\"code\": " + code + ", \"type\": \"a secret\", \"message\": \"secret\"}";
    RequestRecord request = Imported.of(OK.replace("null", error)).requests().get(0);

    assertThat(request.status()).isEqualTo(status);
    assertThat(request.latency().e2eMicros()).isEqualTo(400_000);
  }

  @Test
  void whatIsUnknownStaysAbsent() throws IOException {
    assertThat(Imported.of(OK.replace("250.0004", "0")).events())
        .doesNotContain("ttft_us", "e2e_us");
    assertThat(Imported.of(OK.replace("inter_chunk", "other")).events())
        .doesNotContain("gaps_us", "answer_index");
  }

  @Test
  void aBadOrCutLineRejectsOnlyItself() throws IOException {
    String cut = OK.substring(0, 60) + "secret\n";
    Imported run =
        Imported.of(OK.replace("20.0004", "-2") + cut + OK + OK.replace("17724", "27724"));

    assertThat(run.requests()).hasSize(1);
    assertThat(run.reasons()).hasSize(3);
    assertThat(run.reasons().get(0))
        .isEqualTo("1: metrics.inter_chunk_latency.value[0] (-2.0) is not a time.");
    assertThat(run.reasons().get(2)).startsWith("4: ").contains("over an hour ahead");
  }

  @Test
  void recordsWithNoIdAreToldApartByContent() throws IOException {
    String bare = OK.replace("\"a\"", "null");

    assertThat(Imported.of(bare + bare.replace("600000000000", "600000001000") + bare).requests())
        .hasSize(2);
  }

  @Test
  void theOptionsMoveALargeRunAsAWhole() throws IOException {
    var text = new StringBuilder(OK.replace("1772445600", "1772445500"));
    for (int i = 0; i < 10_000; i++) {
      text.append(OK.replace("\"a\"", "\"r" + i + "\""));
    }
    Imported run = Imported.withOptions(text.toString());

    assertThat(run.requests()).hasSize(10_001);
    assertThat(run.found().texts.get(0)).contains("2026-04-30T23:58:19.699999Z", "given", "acme");
    assertThat(run.found().texts.get(5)).contains("2026-05-01T00:00:00");
  }

  @Test
  void theRawExportDoesNotDisplaceTheRecords() throws IOException {
    String raw = OK.replace("\"metrics\"", "\"payload\": \"secret\", \"responses\"");

    assertThat(Imported.of(raw + OK).events()).isEqualTo(Imported.of(OK).events());
  }

  @Test
  void warmUpsAndTheSummaryAreLeftOutWithANote() throws IOException {
    Imported run =
        Imported.of(
            OK.replace("profiling", "warmup")
                + "{\"records\": {}, \"input_config\": {\"api_key\": \"secret\"}}");

    assertThat(run.requests()).isEmpty();
    assertThat(run.reasons()).isEmpty();
    assertThat(run.notes()).contains("Warm-up", "profile_export.jsonl");
  }
}
