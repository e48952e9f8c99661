package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tachline.app.FreePort;
import dev.tachline.app.cli.CommandFailure;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaWatchTest {
  @ParameterizedTest
  @CsvSource({
    "request.timeout.ms, soon, request.timeout.ms",
    "sasl.jaas.config, Module required password= secret secret;, sasl.jaas.config cannot be read",
    "sasl.jaas.config, Module secret;, sasl.jaas.config cannot be read"
  })
  void aBadClientSettingIsNamedWithoutItsPassword(String name, String value, String reason) {
    Map<String, String> client =
        Map.of(
            "bootstrap.servers",
            "127.0.0.1:" + FreePort.take(),
            "security.protocol",
            "SASL_PLAINTEXT",
            name,
            value);

    assertThatExceptionOfType(CommandFailure.class)
        .isThrownBy(() -> KafkaWatch.open(client, new Lifetime(), line -> {}))
        .withMessageContaining(reason)
        .withMessageNotContaining("secret")
        .returns(2, CommandFailure::exitCode);
  }
}
