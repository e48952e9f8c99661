package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariablesTest extends ConfigFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ${A} | one
      "${A}" | one
      x-${A}-${A} | x-one-one
      ${A:-two} | one
      ${UNSET:-two} | two
      ${EMPTY:-two} | two
      x${EMPTY}${UNSET:-} | x
      "${UNSET:-a, b: c}" | a, b: c
      $${UNSET} | ${UNSET}
      pa$$word$A | pa$$word$A
      """)
  void variablesAreFilledInEvenUnquotedInAOneLineMap(String written, String expected) {
    environment.putAll(Map.of("A", "one", "EMPTY", ""));

    assertThat(load("registry: {a: " + written + ", b: c} # ${UNSET}").registry())
        .isEqualTo(Map.of("a", expected, "b", "c"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"x}\nwindow: 5s\n#", "${B}", "null", "\\1 $1 \"'", "*alias"})
  void whatAVariableHoldsStaysText(String value) {
    environment.put("A", value);

    assertThat(load("registry:\n  a: ${A}").registry()).isEqualTo(Map.of("a", value));
  }

  @Test
  void aVariableCanHoldANumberOrADuration() {
    environment.put("N", "8");
    Configuration loaded = load("kafka: {partitions: ${N}}\ntimeouts: {lost: ${N}s}");

    assertThat(loaded.kafka().partitions()).isEqualTo(8);
    assertThat(loaded.policy().timeouts().lost()).hasSeconds(8);
  }

  @Test
  void anUnsetOrMalformedVariableIsAFault() {
    assertThat(onlyFault("auth:\n  keys:\n  - {key: \"${OPS_KEY}\", role: admin}"))
        .startsWith(
            "t.yaml:3: auth.keys[0].key needs the environment variable OPS_KEY, which is not set.");
    assertThat(onlyFault("window: ${W:5s}")).contains("is not ${NAME} or ${NAME:-default}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "window: ${SECRET}",
        "prices: {bill: [${SECRET}]}",
        "hunter2",
        "auth: hunter2",
        "auth: {keys: [hunter2]}",
        "auth: {keys: {hunter2: admin}}",
        "auth: {hunter2: admin}",
        "auth: {hunter2: admin, hunter2: admin}",
        "auth: {keys: [{key:hunter2, role: admin}]}",
        "auth: {keys: [{key: hunter2 x, role: admin}]}",
        "auth: {keys: [{key: admin, role: hunter2}]}",
        "auth: {keys: [{key: *hunter2, role: admin}]}",
        "auth: {keys: [{key: !hunter2 , role: admin}]}",
        "auth: {keys: [{key: !hunter2!x , role: admin}]}",
        "auth: {keys: [{key: \"hunter2, role: admin}]}",
        "kafka: {client: {ssl.key.password=hunter2}}",
        "kafka: {client: ssl.key.password=hunter2}",
        "registry: me:hunter2"
      })
  void noFaultShowsASecret(String yaml) {
    environment.put("SECRET", "hunter2");

    assertThat(String.join("\n", faults(yaml))).doesNotContain("hunter2");
  }

  @Test
  void theTextFormShowsNoSecret() {
    Configuration loaded =
        load(
            """
            kafka: {client: {sasl.jaas.config: hunter2}, streams: {producer.ssl.key.password: hunter2}}
            registry: {bearer.auth.token: hunter2}
            auth: {keys: [{key: hunter2, role: admin}]}
            """);

    assertThat(loaded.toString()).contains("sasl.jaas.config").doesNotContain("hunter2");
  }
}
