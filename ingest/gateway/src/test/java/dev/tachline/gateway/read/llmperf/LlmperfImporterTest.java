package dev.tachline.gateway.read.llmperf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.gateway.read.Imported;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LlmperfImporterTest {
  private static final String OK =
      """
      {"error_code": null, "error_msg": "", "ttft_s": 0.5, "end_to_end_latency_s": 2.5,
       "number_input_tokens": 10, "number_output_tokens": 5, "GEN_TEXT": "secret"}""";
  private static final String REFUSED =
      """
      {"error_code": 429, "error_msg": "secret", "ttft_s": 0, "end_to_end_latency_s": 0}""";
  private static final String RUN = "[" + OK + ",\n" + REFUSED + ",\n" + REFUSED + "]\n";

  @Test
  void failuresThatAreAlikeEachCount() throws IOException {
    Imported run = Imported.of(RUN);

    assertThat(run.requests())
        .extracting(RequestRecord::status)
        .containsExactly(Status.OK, Status.THROTTLED, Status.THROTTLED);
    assertThat(run.requests())
        .extracting(r -> r.latency().ttftMicros())
        .containsExactly(500_000L, null, null);
    assertThat(run.requests().get(0).latency().tpotMicros()).isEqualTo(500_000.0);
    assertThat(run.events()).doesNotContain("gaps_us");
    assertThat(run.notes()).contains("rates are not", "--model");
  }

  @Test
  void aCopyCountsOnceAndAnotherRunCountsInFull() throws IOException {
    assertThat(Imported.of(RUN + RUN + RUN.replace("2.5", "2.6")).requests()).hasSize(6);
  }

  @Test
  void theOptionsChangeNoId() throws IOException {
    Imported run = Imported.withOptions(RUN);

    assertThat(run.found().ids()).isEqualTo(Imported.of(RUN).found().ids());
    assertThat(run.found().texts.get(0)).contains("2026-04-30T23:59:57.5", "given", "acme");
  }

  @ParameterizedTest
  @CsvSource({"-1", "true", "Infinity", "1e-999999999", "1e300"})
  void aBadRowRejectsOnlyItself(String ttft) throws IOException {
    Imported run = Imported.of(RUN.replace("0.5", ttft));

    assertThat(run.reasons()).containsExactly("1: ttft_s (" + ttft + ") is not a time.");
    assertThat(run.requests()).hasSize(2);
  }

  @Test
  void theSummaryNamesTheRightFile() throws IOException {
    assertThat(Imported.of("{\"results_num_requests_started\": 3}").notes())
        .contains("individual_responses.json");
  }
}
