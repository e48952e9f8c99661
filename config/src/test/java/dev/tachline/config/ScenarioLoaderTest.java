package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioLoaderTest {
  @TempDir Path folder;

  @Test
  void anEmptyFileIsTheBuiltInFleet() throws IOException {
    assertThat(load("")).isEqualTo(Scenario.DEFAULT);
  }

  @Test
  void readsAFleetAndARecurringIncident() throws IOException {
    Scenario scenario =
        load(
            """
            models:
              - {name: m, nodes: 2}
              - {name: m, prefill: chunked, labels: {version: v2}, costs: {step: 7.5ms}}
            tenants: [{name: t, rate: 0.5, stages: {retrieval: 80ms}}]
            incidents: [{cause: slow_stage, at: 1m, for: 10s, every: 1m, node: m-3, stage: tool, delay: 250ms}]
            """);

    assertThat(scenario.pools().get(1).engine().costs().stepMicros()).isEqualTo(7500);
    assertThat(scenario.workloads().get(0).model()).isEqualTo("m");
    Incident incident = scenario.incidents().get(0);
    assertThat(incident.size()).isEqualTo(0.25);
    assertThat(Stream.of(59, 60, 69, 70, 125).map(second -> incident.isActive(second * 1_000_000L)))
        .containsExactly(false, true, true, false, true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "incidents: [{cause: trafic_up, at: 1m}]|:1: incidents[0].cause (\"trafic_up\") is not a cause. Did you mean traffic_up?",
        "incidents: [{cause: errors}]|incidents[0].at is missing.",
        "incidents: [{cause: errors, at: 1m, factor: 2}]|incidents[0].factor is not a setting.",
        "incidents: [{cause: errors, at: 1m, share: 20}]|is not from 0 to 1.",
        "incidents: [{cause: errors, at: 1m, every: 1m}]|needs a shorter for",
        "incidents: [{cause: hung_node, at: 1m, node: llama-70b-9}]|is not one of the nodes.",
        "incidents: [{cause: errors, at: 1m, tenant: acme, model: llama-8b}]|would change nothing",
        "incidents: [{cause: kv_transfer, at: 1m, model: llama-70b}]|only a model with prefill: disaggregated",
        "models: [{name: m}]|tenants lists no tenant.",
        "tenants: [{name: t}]|Say which model this tenant calls.",
        "tenants: [{name: t, model: llama-8b, prefix_tokens: 900}]|must be under input_tokens (800)",
        "duration: 10|has no unit."
      })
  void saysWhatIsWrongAndWhere(String yaml, String message) {
    assertThatThrownBy(() -> load(yaml))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }

  private Scenario load(String yaml) throws IOException {
    return ScenarioLoader.load(Files.writeString(folder.resolve("scenario.yaml"), yaml), Map.of());
  }
}
