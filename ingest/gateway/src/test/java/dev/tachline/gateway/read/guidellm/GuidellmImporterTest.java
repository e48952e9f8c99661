package dev.tachline.gateway.read.guidellm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.gateway.read.Imported;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class GuidellmImporterTest {
  private static final String REPORT =
      """
      {"metadata": {}, "args": {"model": null}, "benchmarks": [{
        "requests": {
          "successful": [
            {"request_id": "a", "output": "secret", "prompt_tokens": 10, "output_tokens": 3,
             "request_args": "{'body': {'model': 'llama', 'prompt': 'secret'}}",
             "info": {"timings": {"request_start": 1000.0, "first_token_iteration": 1000.25, "request_end": 1000.75}}},
            {"request_id": "warm", "info": {"timings": {"request_start": 990, "request_end": 991}}}],
          "errored": [
            {"request_id": "b", "request_args": "{'body': {'prompt': \\"'body': {'model': 'secret'\\"}}",
             "info": {"error": "HTTPStatusError(\\"Client error '429 Too Many Requests' for url secret",
                      "timings": {"request_start": 1001, "request_end": 1001.5}}}],
          "incomplete": [{"request_id": "c", "info": {"timings": {"queued": 1001}}}],
          "total": null},
        "config": {"run_id": "r", "strategy": {"type_": "constant"}, "backend": {"model": "served"}},
        "metrics": {"request_totals": {"total": 9}}, "start_time": 1000, "end_time": 1002}]}
      """;

  @Test
  void eachListGivesAStatusAndTheWarmUpIsLeftOut() throws IOException {
    Imported run = Imported.of(REPORT + REPORT);

    assertThat(run.requests())
        .extracting(RequestRecord::status)
        .containsExactly(Status.OK, Status.THROTTLED, Status.CANCELLED);
    assertThat(run.requests())
        .extracting(r -> r.latency().ttftMicros())
        .containsExactly(250_000L, null, null);
    assertThat(run.requests())
        .extracting(r -> r.latency().e2eMicros())
        .containsExactly(750_000L, 500_000L, null);
    assertThat(run.found().texts.get(0))
        .contains("\"llama\"", "\"strategy\":\"constant\"")
        .doesNotContain("gaps_us");
    assertThat(run.found().texts.get(1)).contains("\"served\"");
    assertThat(run.notes())
        .contains("were left out: 1.", "made 9 requests, but the report lists only 4");
  }

  @Test
  void readsTheFlatTimesOfOlderReports() throws IOException {
    Imported run =
        Imported.of(
            """
            {"benchmarks": [{"requests": {"successful": [
              {"prompt": "secret", "start_time": 5, "first_token_time": 5.5, "end_time": 7}]}}]}
            """);

    assertThat(run.events()).contains("\"ttft_us\":500000", "\"e2e_us\":2000000", "\"unknown\"");
    assertThat(run.notes()).contains("--model");
  }

  @Test
  void theOptionsWinAndChangeNoId() throws IOException {
    Imported run = Imported.withOptions(REPORT);

    assertThat(run.found().ids()).isEqualTo(Imported.of(REPORT).found().ids());
    assertThat(run.found().texts.get(0)).contains("2026-04-30T23:59:58.5", "given", "acme");
  }

  @Test
  void aBadRequestRejectsOnlyItself() throws IOException {
    Imported run = Imported.of(REPORT.replace("\"prompt_tokens\": 10", "\"prompt_tokens\": 1.5"));

    assertThat(run.reasons())
        .containsExactly(
            "4: benchmarks[0].requests.successful[0]: prompt_tokens (1.5) is not a count.");
    assertThat(run.requests()).hasSize(2);
  }

  @Test
  void aCutOrEmptyReportIsRefusedWhole() throws IOException {
    Imported cut = Imported.of(REPORT.substring(0, REPORT.indexOf("\"total\"")));

    assertThat(cut.requests()).isEmpty();
    assertThat(cut.reasons()).singleElement().asString().contains("GuideLLM report is cut off");
    assertThat(Imported.of("{\"benchmarks\": []}").reasons())
        .singleElement()
        .asString()
        .contains("lists no requests");
  }
}
