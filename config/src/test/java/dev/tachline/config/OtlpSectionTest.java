package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OtlpSectionTest extends ConfigFixture {
  @Test
  void aServiceNeedsAName() {
    assertThat(onlyFault("otlp: {services: [{model: llama}]}"))
        .contains("otlp.services[0].name is missing");
  }

  @Test
  void aMisspeltNameGetsASuggestion() {
    assertThat(onlyFault("otlp: {attributes: {tennant: team}}")).contains("Did you mean tenant?");
  }

  @Test
  void aLabelsNameMustFitAnEvent() {
    assertThat(onlyFault("otlp: {attributes: {labels: {" + "x".repeat(257) + ": team}}}"))
        .contains("over 256 bytes");
  }
}
