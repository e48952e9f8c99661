package dev.tachline.app.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.simulate.CommandRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainCommandTest {
  @TempDir static Path folder;
  private static Path surge;
  private static Path canary;

  @BeforeAll
  static void simulate() {
    surge = folder.resolve("surge.jsonl");
    canary = folder.resolve("canary.jsonl");
    CommandRun.of(
        "simulate",
        "--scenario",
        CommandRun.example("surge.yaml"),
        "--duration",
        "6m",
        "--events",
        "whole",
        "--out",
        surge);
    CommandRun.of(
        "simulate",
        "--scenario",
        CommandRun.example("canary.yaml"),
        "--duration",
        "2m",
        "--out",
        canary);
  }

  @Test
  void givesTheContractsFieldsForATimeInEpochSeconds() throws IOException {
    JsonNode findings =
        CommandRun.of("explain", surge, "--at", "1767225900", "--json").json().path("findings");

    assertThat(findings).hasSize(1);
    assertThat(findings.get(0).toString())
        .startsWith(
            "{\"cause\":\"traffic_up\",\"metric\":\"ttft\",\"model\":\"llama-70b\",\"tenant\":\"acme\",\"node\":null,");
    assertThat(findings.at("/0/evidence").asText())
        .contains("TTFT rose from", "Queue time explains", "mostly from tenant acme");
  }

  @Test
  void saysInWordsThatNothingGotWorse() {
    CommandRun run =
        CommandRun.of("explain", surge, "--at", "2026-01-01T00:02:00Z", "--window", "2m");

    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).startsWith("Nothing got clearly worse.").contains("Model llama-8b: ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "labels.version=v1,v2|slow_decode",
        "labels.version=v2|slow_decode",
        "node=llama-70b-4|slow_decode",
        "labels.version=v2,v1|''",
        "tenant=acme,globex|''"
      })
  void comparesACanaryWithTheRest(String compare, String causes) throws IOException {
    assertThat(
            String.join(
                ",",
                CommandRun.of("explain", canary, "--compare", compare, "--json")
                    .json()
                    .findValuesAsText("cause")))
        .isEqualTo(causes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--json|2|Give --at",
        "--at 2026-01-01T00:05:00|2|is not a time with a zone",
        "--compare version|2|Cannot compare \"version\".",
        "--at 2026-01-01T00:05:00Z --window 5|2|has no unit",
        "--at 2026-02-01T00:00:00Z|1|and 0 after it, from 2026-01-01T00:00:0",
        "--compare labels.version=v1,v3|1|and 0 of v3"
      })
  void doesNotPassOffABadQuestionAsGoodNews(String options, int exitCode, String message) {
    CommandRun run =
        CommandRun.of(
            Stream.concat(Stream.of("explain", canary), Arrays.stream(options.split(" ", -1)))
                .toArray());

    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(message);
  }
}
