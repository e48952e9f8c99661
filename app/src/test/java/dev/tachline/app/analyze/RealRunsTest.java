package dev.tachline.app.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("real-data")
class RealRunsTest {
  @ParameterizedTest
  @CsvSource({"h100-16qps, 621, 10040.9, '9,912.5 ms'", "h100-32qps, 622, 38162.2, '37,582.9 ms'"})
  void anOverloadedRunGivesTheToolsOwnFigures(
      String name, long answered, double p99Ttft, String toolsP99Ttft) throws IOException {
    Path file = RealData.file("vllm/" + name + ".json.gz");
    JsonNode tool;
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      tool = Analysis.JSON.readTree(in);
    }

    Analysis analysis = Analysis.of(file, "--json", "--strict");

    JsonNode group = analysis.json().at("/groups/0");
    assertThat(analysis.exitCode()).isZero();
    assertThat(group.at("/requests/ok").asLong()).isEqualTo(1000);
    assertThat(group.path("flags")).allMatch(count -> count.asLong() == 0);
    assertThat(group.at("/tokens/input")).isEqualTo(tool.path("total_input_tokens"));
    assertThat(group.at("/tokens/output")).isEqualTo(tool.path("total_output_tokens"));
    assertThat(group.at("/latency_ms/ttft/count").asLong()).isEqualTo(answered);
    assertThat(group.at("/latency_ms/e2e/count").asLong()).isEqualTo(answered);
    assertThat(group.at("/latency_ms/ttft/p99").asDouble())
        .isCloseTo(p99Ttft, withinPercentage(0.3));
    assertThat(group.at("/latency_ms/itl/p99").asDouble())
        .isCloseTo(tool.path("p99_itl_ms").asDouble(), withinPercentage(0.3));
    assertThat(group.at("/latency_ms/itl/p50").asDouble())
        .isCloseTo(tool.path("median_itl_ms").asDouble(), withinPercentage(0.3));
    assertThat(group.at("/latency_ms/itl/mean").asDouble())
        .isCloseTo(tool.path("mean_itl_ms").asDouble(), within(0.001));
    assertThat(group.at("/throughput/requests_per_s").asDouble())
        .isCloseTo(tool.path("request_throughput").asDouble(), withinPercentage(0.001));
    assertThat(group.at("/throughput/output_tokens_per_s").asDouble())
        .isCloseTo(tool.path("output_throughput").asDouble(), withinPercentage(0.001));
    assertThat(analysis.err()).contains("TTFT of 0", toolsP99Ttft, "TPOT");
  }

  @Test
  void aFailedRunHasNoLatencyAndNoGoodput() throws IOException {
    JsonNode group =
        Analysis.of(RealData.file("vllm/mi300x-failed.json.gz"), "--json").json().at("/groups/0");

    assertThat(group.at("/requests/error").asLong()).isEqualTo(983);
    assertThat(group.at("/requests/ok").asLong()).isEqualTo(17);
    assertThat(group.at("/goodput/unmeasured").asLong()).isEqualTo(17);
    assertThat(group.at("/goodput/ratio").asDouble(-1)).isZero();
    assertThat(group.path("latency_ms")).isEmpty();
  }
}
