package dev.tachline.gateway.read.vllm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.gateway.read.Imported;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SglangImporterTest {
  private static final String RUN =
      """
      {"tag": "night", "backend": "sglang", "request_rate": Infinity, "duration": 4.0, "completed": 2, \
      "server_info": {"api_key": "secret", "model_path": "/models/q", "served_model_name": "qwen"}, \
      "mean_e2e_latency_ms": 450.0, "mean_itl_ms": 30.0, "input_lens": [10, 20, 30], \
      "output_lens": [3, 2, 0], "ttfts": [0.25, 0.56, 0.0], "itls": [[0.02, 0.03], [0.04], []], \
      "generated_texts": ["secret", "secret", ""], "errors": ["", "", "Too Many Requests: secret"]}
      """;

  @Test
  void readsARunAndItsModel() throws IOException {
    Imported run = Imported.of(RUN);

    assertThat(run.requests())
        .extracting(RequestRecord::status)
        .containsExactly(Status.OK, Status.OK, Status.THROTTLED);
    assertThat(run.requests())
        .extracting(r -> r.latency().e2eMicros())
        .containsExactly(300_000L, 600_000L, null);
    assertThat(run.events()).contains("\"model\":\"qwen\"", "\"tag\":\"night\"", "\"sglang-");
    assertThat(run.notes())
        .contains("SGLang's cover only the 2")
        .doesNotContain("vLLM", "The file's mean");
    assertThat(Imported.of(RUN.replace("\"qwen\"", "null")).events()).contains("/models/q");
  }

  @Test
  void appendedRunsDifferAndACopyCountsOnce() throws IOException {
    assertThat(Imported.of(RUN + RUN.replace("0.25", "0.26") + RUN).requests()).hasSize(6);
  }

  @Test
  void saysWhereTheSummaryCannotBeRebuilt() throws IOException {
    assertThat(Imported.of(RUN.replace("30.0", "10.0").replace("450.0", "470.0")).notes())
        .contains(
            "mean ITL is 10.0 ms and Tachline's is 30.0 ms",
            "time is 470.0 ms and Tachline's is 450.0 ms");
  }

  @Test
  void aRunThatWasNotStreamedHasNoTtft() throws IOException {
    Imported run = Imported.of(RUN.replace("[[0.02, 0.03], [0.04], []]", "[[], [], []]"));

    assertThat(run.requests()).extracting(r -> r.latency().ttftMicros()).containsOnlyNulls();
    assertThat(run.requests())
        .extracting(r -> r.latency().e2eMicros())
        .containsExactly(250_000L, 560_000L, null);
  }

  @Test
  void anEndlessDurationIsUnknown() throws IOException {
    assertThat(Imported.of(RUN.replace("4.0", "Infinity")).found().texts.get(0))
        .contains("2026-05-31T23:59:59");
  }

  @Test
  void aSummaryAloneNamesTheMissingFlag() throws IOException {
    Imported run =
        Imported.of("{\"server_info\": {\"api_key\": \"secret\"}, \"mean_ttft_ms\": 1}\n" + RUN);

    assertThat(run.reasons()).singleElement().asString().contains("SGLang", "--output-details");
    assertThat(run.requests()).hasSize(3);
  }
}
